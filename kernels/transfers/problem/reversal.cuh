// How the problem calls a rung that reverses an array.
#pragma once

#include "kernels/rungs/allocator.cuh"
#include "kernels/transfers/problem/round_trip.h"

typedef struct {
    Allocator allocator; // for the host's arrays
    void (*call)(float *host_in, float *host_out, float *in, float *out, size_t n, int passes,
                 cudaStream_t stream);
    void (*reverse)(const float *in, float *out, size_t n); // its kernel
} ReversalRung;
