// The buffers of multiply_on_gpu, and how it calls a rung.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/matmul/problem/matmul.h"
#include "kernels/matmul/problem/order.h"

// On the GPU the matrices are padded with zeros to a side that is whole tiles, so no kernel tests an edge.
enum { PADDING_STEP = 128 };

typedef struct {
    float *host, *device;
} Matrix;

typedef struct {
    Resources resources;
    int n, padded;
    Matrix a, b, c;

    // These are allocated when they are first needed.
    cudaStream_t watcher_stream;
    struct WatcherReport *report;
    TileOrder *order_to_paint;
} GpuMatrices;

typedef struct {
    // On the stream of their resources.
    bool (*launch)(const GpuMatrices &matrices, const Run *run, Error *error);
} GpuRung;

// What `reset` fills C with. It is a NaN that no arithmetic gives.
const unsigned POISON = 0xffffffff;
