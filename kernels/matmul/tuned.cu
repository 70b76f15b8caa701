// petalscope rung
// place:   90
// label:   tuned
// summary: vector loads, warp tiles and double buffering
// why:     Each thread makes up to 64 products from four wide loads. The next tile arrives
//          while this one is multiplied.
// group:   CUDA
// ignores: ranks
