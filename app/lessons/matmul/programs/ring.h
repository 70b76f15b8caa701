// Runs, times and checks a rung of the ring, over all MPI ranks.
#pragma once

#include <glib.h>
#include <mpi.h>

#include "kernels/matmul/problem/ring.h"

typedef struct {
    const Mode *mode;
    const RingRung *rung;
    MPI_Comm sharers; // the ranks on this one's GPU; on the CPU, itself alone
    RingShare share;  // its n is 0 until the first run
} Ring;

// Every rank makes each call. The times are the slowest rank's, and the busiest processor's.
bool ring_run(void *ring, int n, double ms[2], Error *error);
bool ring_check(void *ring, Check *check, Error *error);
void ring_close(Ring *ring);
