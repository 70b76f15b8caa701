// petalscope rung
// place:   30
// label:   OpenBLAS
// summary: a library that blocks for the caches
// why:     It works on blocks that fit the caches and registers. Each value is then used many
//          times for one load.
// group:   CPU and directives
// ignores: ranks
// needs:   blas
