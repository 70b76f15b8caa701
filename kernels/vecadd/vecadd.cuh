// What the two halves of vector add share.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/trace/step.cuh"
#include "kernels/vecadd/vecadd.h"

typedef struct {
    Resources resources;
    size_t n;
    bool managed;
    float *a, *b, *c;                      // managed, or else pinned
    float *device_a, *device_b, *device_c; // with copies
    cudaStream_t streams[VECADD_MAX_STREAMS];
    double fill_ms;
    uint32_t digest; // of what the CPU read, so that the read is not optimised away
} Vectors;

void fill_on_cpu(float *a, float *b, size_t n);
void launch_add(const float *a, const float *b, float *c, size_t n, int work, cudaStream_t stream);

// managed.cu
void managed_release(void *vectors);
bool managed_allowed(size_t n, Error *error);
bool managed_reset(Vectors *v, Error *error);
bool managed_run(Vectors *v, VecaddRun run, double ms[VECADD_PHASES], Error *error);

// copies.cu
bool copies_prepare(Vectors *v, Error *error);
bool copies_reset(Vectors *v, Error *error);
bool copies_run(Vectors *v, VecaddRun run, double ms[VECADD_PHASES], Error *error);
bool copies_time_kernel(void *vectors, int work, double *ms, Error *error);
bool copies_time_both_ways(void *vectors, double *ms, Error *error);
