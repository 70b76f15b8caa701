// petalscope rung
// place:   10
// label:   pageable
// summary: copies from ordinary memory, which the driver stages
// why:     The system may move ordinary pages, so the GPU cannot read them. The driver first
//          copies them to a pinned buffer.
// group:   host and GPU
