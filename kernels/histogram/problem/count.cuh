// How the problem calls a GPU rung.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/histogram/problem/count.h"

enum { COUNT_SCRATCH_BYTES = 16 << 20 };

typedef void CountCall(const unsigned char *in, unsigned *bins, int n, void *scratch, int multiprocessors,
                       cudaStream_t stream);
