// petalscope rung
// place:   20
// label:   pinned
// summary: copies from pinned memory, which the GPU reads itself
// why:     Pinned pages stay put, so the copy engine reads them directly. Pinning is slow, so
//          do it once.
// group:   host and GPU
