// petalscope rung
// place:   100
// label:   tensor cores
// summary: each float as two TF32 parts, in three products
// why:     Tensor cores are far faster, but keep only 11 bits of a float. Three products of its
//          parts bring the rest back.
// group:   CUDA
// ignores: ranks
// needs:   tensor-cores
