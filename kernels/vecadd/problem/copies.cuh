// How the problem calls a rung with explicit copies, and the buffers that it runs on.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/rungs/allocator.cuh"
#include "kernels/vecadd/problem/addition.h"

typedef struct {
    Resources resources;
    size_t capacity;
    Allocator allocator;
    float *host[VECADD_ARRAYS], *device[VECADD_ARRAYS];
    cudaStream_t streams[VECADD_MAX_STREAMS];
    double fill_ms;
    const Problem *last_reset_by; // which tells what the device's arrays hold
} CopyBuffers;

typedef struct {
    const CopyBuffers *buffers;
    size_t n;
    int work, chunks;
    cudaStream_t *streams;
    int stream_count;
} CopyArguments;

typedef struct {
    Allocator allocator;
    cudaStream_t (*create_stream)();
    void (*call)(const CopyArguments &arguments);
} CopyCalls;

typedef struct {
    CopyCalls whole, kernel_alone;
} CopyRung;

// These queue their work on the stream of the buffers' Resources.
bool poison_on_device(CopyBuffers *buffers, int array, Error *error);
bool copy_array(CopyBuffers *buffers, float *to, const float *from, Error *error);
