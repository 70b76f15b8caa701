// Where the kind of memory is a rung's point, its file defines `allocate` and `release` for one array of
// floats. The problem calls them outside the clock.
#pragma once

#include "kernels/device/check.cuh"

typedef struct {
    float *(*allocate)(size_t n);
    void (*release)(float *array);
} Allocator;

static inline bool allocate_with(Allocator allocator, float **array, size_t n, Error *error) {
    *array = allocator.allocate(n);
    return cuda_ok(cudaGetLastError(), "allocate", error) && (*array || fail(error, "out of host memory"));
}

static inline void release_with(Allocator allocator, float **array) {
    if (!*array)
        return;
    allocator.release(*array);
    *array = NULL;
    cuda_warn(cudaGetLastError(), "release");
}
