// A block-row multiply over all MPI ranks, with the blocks of B passed round a ring.
#pragma once

#include <glib.h>
#include <mpi.h>

#include "kernels/matmul/ring.h"

typedef struct {
    RingMode mode;
    int rank, ranks;
    MPI_Comm sharers; // the ranks on this one's GPU; on the CPU, itself alone
    RingShare share;  // its n is 0 until the first run
    void *gpu;        // NULL for RING_BLAS
    GArray *spans;    // this rank's RingSpans, of the last run
} Ring;

// Every rank makes each call. The times are the slowest rank's, and the busiest processor's.
bool ring_run(void *ring, int n, double ms[2], Error *error);
ProductCheck ring_check(void *ring);
void ring_close(Ring *ring);
