// The buffers of multiply_on_gpu, and how it calls a rung.
#pragma once

#include <cuda_fp16.h>

#include "kernels/matmul/problem/matmul.h"
#include "kernels/matmul/problem/order.h"
#include "kernels/tensor_cores/support.cuh"

// On the GPU the matrices are padded with zeros to a side that is whole tiles, so no kernel tests an edge.
enum { PADDING_STEP = 128 };

typedef struct {
    void *host, *device;
    size_t entry_bytes;
} Matrix;

typedef struct {
    Resources resources;
    int n, padded;
    Matrix a, b, c;
    TensorCoreSupport tensor_cores;

    // These are allocated when they are first needed.
    float *spare; // room for two matrices, for a rung with `spare:` in its head
    cudaStream_t watcher_stream;
    struct WatcherReport *report;
    TileOrder *order_to_paint;
} GpuMatrices;

typedef struct {
    // On the stream of their resources.
    bool (*launch)(const GpuMatrices &matrices, const Run *run, Error *error);
} GpuRung;

// For the adapters. A and B are in FP16 for a rung with `inputs:` in its head.
#ifdef RUNG_HAS_INPUTS
typedef half RungInput;
#define RUNG_PROBLEM multiply_half_on_gpu
#else
typedef float RungInput;
#define RUNG_PROBLEM multiply_on_gpu
#endif

// What `reset` fills C with. It is a NaN that no arithmetic gives.
const unsigned POISON = 0xffffffff;
