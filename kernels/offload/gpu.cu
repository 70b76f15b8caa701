// petalscope rung
// place:   30
// label:   whole trip
// summary: cudaMalloc, upload, kernel, download and cudaFree
// why:     Allocating and launching cost the same at any size. The copies grow with it, as fast
//          as the CPU's own work.
