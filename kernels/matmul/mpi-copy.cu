// petalscope rung
// place:   130
// label:   MPI, copies
// summary: cuBLAS multiplies, after copies from pageable memory
// why:     The multiplying is now quick. But copies, multiplies and messages wait for each
//          other.
// group:   MPI
// needs:   mpi
