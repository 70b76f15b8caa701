// How the problem calls a GPU rung.
#pragma once

#include <cuda_runtime.h>

#include "kernels/offload/problem/work.h"

// A kernel for any type of element. Only the types of its two pointers differ from those of a rung's own.
typedef void AnyKernel(const void *in, void *out, size_t n);

typedef struct {
    AnyKernel *kernel;
    int blocks, threads;
    double depth; // of a sum
} KernelChoice;

// kernels.cu. `square` is the rung's own kernel for that job.
KernelChoice kernel_for(const Work *work, AnyKernel *square, int resident_threads);

// A GPU rung's code for one type of element. Its errors are collected afterwards.
typedef struct {
    AnyKernel *square;
    void (*allocate)(void **gpu_in, void **gpu_out, size_t in_bytes, size_t out_bytes);
    void (*release)(void *gpu_in, void *gpu_out);
    void (*upload)(const Work &work, void *gpu_in); // these two are for a rung that keeps the data
    void (*download)(const Work &work, const void *gpu_out);
    void (*call)(const KernelChoice &choice, const Work &work, void *gpu_in, void *gpu_out,
                 cudaStream_t stream);
} TripCode;

typedef struct {
    const TripCode *of_type[NUMBER_TYPES];
} GpuRung;
