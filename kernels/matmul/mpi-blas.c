// petalscope rung
// place:   120
// label:   MPI, BLAS
// summary: blocks of B go round a ring, and OpenBLAS multiplies
// why:     No rank ever holds all of B. Each multiplies by the block that it has, then passes
//          it on.
// group:   MPI
// needs:   mpi blas
