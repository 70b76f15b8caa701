// How the problem calls a GPU rung.
#pragma once

#include <cuda_runtime.h>

#include "kernels/offload/problem/work.h"

typedef void Kernel(const void *in, void *out, size_t n);

typedef struct {
    Kernel *kernel;
    int blocks, threads;
    double depth; // of a sum
} KernelChoice;

// kernels.cu
KernelChoice kernel_for(const Work *work, int resident_threads);

typedef void WorkOnGpu(const KernelChoice &choice, const Work &work, void *gpu_in, void *gpu_out,
                       cudaStream_t stream);
