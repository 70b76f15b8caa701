// petalscope rung
// place:   30
// label:   mapped
// summary: no copy: the kernel reads and writes host memory
// why:     The kernel reads and writes across the link at the same time. That pays only when
//          each byte is used once.
// group:   host and GPU
