// petalscope rung
// place:   70
// label:   shared tiles
// summary: a block shares tiles of A and B
// why:     A block loads each tile once and uses it 32 times. Each product still takes two
//          loads from shared memory.
// group:   CUDA
// ignores: ranks
