// How the problem calls a GPU rung.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/stencil/problem/blur.h"

typedef bool BlurCall(const unsigned char *in, unsigned char *out, int width, int height, const int *weights,
                      cudaStream_t stream, Error *error);

// The weights of the mean, in global memory.
bool upload_weights(Resources *resources, int **weights, Error *error);

// on_cpu_runner.cu, which only the CPU runner has.
__attribute__((weak)) size_t count_reads(const Run *run, double *values, size_t most);
