// The program that the tests of `petalscope trace` record. Its argument picks one habit that is slow, or
// none. Every kernel here is right.
#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLOATS = 1 << 22, BYTES = FLOATS * sizeof(float), BLOCKS = 2048, THREADS = 256 };

static float *on_gpu, *pinned;

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        exit(2);
    }
}

__global__ void churn(float *values, int n, int rounds) {
    for (int i = (int)(blockIdx.x * blockDim.x + threadIdx.x); i < n; i += (int)(gridDim.x * blockDim.x)) {
        float value = values[i];
        for (int round = 0; round < rounds; round++)
            value = value * 0.5f + 1;
        values[i] = value;
    }
}

static void launch(float *values, int n, int rounds, int blocks = BLOCKS, cudaStream_t stream = 0) {
    churn<<<blocks, THREADS, 0, stream>>>(values, n, rounds);
    check(cudaGetLastError());
}

static void copy_pageable() {
    void *pageable = calloc(1, BYTES);
    check(cudaMemcpy(on_gpu, pageable, BYTES, cudaMemcpyHostToDevice));
    free(pageable);
}

static void copy_in_crumbs() {
    for (int i = 0; i < 100; i++)
        check(cudaMemcpy(on_gpu + 256 * i, pinned + 256 * i, 1024, cudaMemcpyHostToDevice));
}

static void take_turns() {
    check(cudaMemcpyAsync(on_gpu, pinned, BYTES, cudaMemcpyHostToDevice));
    launch(on_gpu, FLOATS, 2000);
}

static void overlap() {
    static cudaStream_t copying, computing;
    if (!copying) {
        check(cudaStreamCreate(&copying));
        check(cudaStreamCreate(&computing));
    }
    check(cudaMemcpyAsync(on_gpu, pinned, BYTES / 2, cudaMemcpyHostToDevice, copying));
    launch(on_gpu + FLOATS / 2, FLOATS / 2, 8000, BLOCKS, computing);
}

static void dawdle() {
    launch(on_gpu, FLOATS, 100);
    usleep(5000);
}

static void allocate_afresh() {
    float *scratch;
    check(cudaMalloc(&scratch, BYTES));
    check(cudaMemset(scratch, 0, BYTES));
    launch(scratch, FLOATS, 100);
    check(cudaFree(scratch));
}

// As in the lesson on managed memory, it takes far less than a quarter of what is free.
static void fault_pages_in() {
    static float *managed;
    if (!managed) {
        size_t free_bytes, all_bytes;
        check(cudaMemGetInfo(&free_bytes, &all_bytes));
        check(BYTES <= free_bytes / 4 ? cudaMallocManaged(&managed, BYTES) : cudaErrorMemoryAllocation);
    }
    memset(managed, 0, BYTES);
    launch(managed, FLOATS, 1);
    check(cudaDeviceSynchronize());
}

static void use_two_blocks() {
    launch(on_gpu, FLOATS / 64, 2000, 2);
}

static void launch_a_crowd() {
    for (int i = 0; i < 25000; i++)
        launch(on_gpu, THREADS, 1, 1);
}

static const struct {
    const char *name;
    void (*step)();
} habits[] = {{"pageable", copy_pageable},
              {"small-copies", copy_in_crumbs},
              {"no-overlap", take_turns},
              {"good", overlap},
              {"idle", dawdle},
              {"allocation", allocate_afresh},
              {"faults", fault_pages_in},
              {"small-grid", use_two_blocks},
              {"crowd", launch_a_crowd}};

// HABIT STEPS [abort]
int main(int argc, char **argv) {
    nvtxRangePushA("the whole");
    check(cudaMalloc(&on_gpu, BYTES));
    check(cudaMallocHost(&pinned, BYTES));
    memset(pinned, 0, BYTES);
    cudaFuncAttributes attributes;
    check(cudaFuncGetAttributes(&attributes, churn)); // loads it before the GPU's work begins
    for (const auto &habit : habits) {
        for (int step = 0; argc > 2 && strcmp(argv[1], habit.name) == 0 && step < atoi(argv[2]); step++) {
            nvtxRangePushA("a step");
            habit.step();
            nvtxRangePop();
        }
    }
    check(cudaDeviceSynchronize());
    if (argc > 3)
        abort();
    nvtxRangePop();
    puts("done");
}
