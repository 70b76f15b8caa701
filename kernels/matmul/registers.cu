// petalscope rung
// place:   80
// label:   register tiles
// summary: a thread works out 4×4 entries
// why:     Eight values in registers make 16 products. Loads stop being the limit.
// group:   CUDA
// ignores: ranks
