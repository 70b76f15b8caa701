// petalscope rung
// place:   140
// label:   MPI, mapped
// summary: cuBLAS works straight on mapped host memory
// why:     There is no copy to wait for. But a multiply reads each value many times, and now
//          each time is across the link.
// group:   MPI
// needs:   mpi
