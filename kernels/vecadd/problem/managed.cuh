// How the problem calls a rung in managed memory.
#pragma once

#include "kernels/rungs/allocator.cuh"
#include "kernels/vecadd/problem/addition.h"

typedef struct {
    Allocator allocator;

    // Returns something of what the CPU read, so that the compiler keeps the reading.
    int (*call)(float *a, float *b, float *c, size_t n, int work, bool cpu_fills, cudaStream_t stream);
} ManagedRung;
