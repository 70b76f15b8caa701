// The lesson's problem: C = A × B, for n × n matrices of floats.
#pragma once

#include <string.h>

#include "kernels/matmul/problem/matrices.h"

C_API_BEGIN

enum { MATMUL_N, MATMUL_RANKS, MATMUL_TILE, MATMUL_KNOBS };

static inline int matrix_side(const Run *run) {
    return (int)run->settings.value[MATMUL_N];
}

// Whether `needs:` has that word, at the head of the rung's file.
static inline bool rung_needs(const Mode *mode, const char *word) {
    return strstr(mode_says(mode, "needs"), word) != NULL;
}

// The code of a rung that works on the host's matrices.
typedef struct {
    void (*multiply)(const float *a, const float *b, float *c, size_t n);
} HostRung;

extern const Problem multiply_on_cpu;

// From A and B in pinned memory to C there.
GPU_ONLY extern const Problem multiply_on_gpu;

// On the same buffers, once that has uploaded A and B.
GPU_ONLY extern const Problem multiply_kernel_alone;

C_API_END
