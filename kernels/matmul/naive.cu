// petalscope rung
// place:   50
// label:   naive
// summary: a thread an entry, with a warp down a column
// why:     A warp's threads are in 32 different rows. Each of their loads from A takes a sector
//          of its own.
// group:   CUDA
// ignores: ranks
