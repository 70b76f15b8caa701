// petalscope rung
// place:   150
// label:   MPI, pinned
// summary: pinned copies and messages overlap the multiplying
// why:     The copy and the multiply are only queued. The host passes the block on while they
//          run.
// group:   MPI
// needs:   mpi
