// The lesson's problem: C = A × B, for n × n matrices of floats.
#pragma once

#include <string.h>

#include "kernels/matmul/problem/matrices.h"

C_API_BEGIN

// Up to this side, tensor.cu multiplies in doubles.
enum { LARGEST_SIDE_IN_DOUBLES = 128 };

enum { MATMUL_N, MATMUL_RANKS, MATMUL_TILE, MATMUL_KNOBS };

static inline int matrix_side(const Run *run) {
    return (int)run->settings.value[MATMUL_N];
}

// Whether `needs:` has that word, at the head of the rung's file.
static inline bool rung_needs(const Mode *mode, const char *word) {
    return strstr(mode_says(mode, "needs"), word) != NULL;
}

static inline bool takes_halves(const Mode *mode) {
    return mode_has(mode, "inputs", "FP16");
}

// The code of a rung that works on the host's matrices.
typedef struct {
    void (*multiply)(const float *a, const float *b, float *c, size_t n);
} HostRung;

extern const Problem multiply_on_cpu;

// From A and B in pinned memory to C there.
GPU_ONLY extern const Problem multiply_on_gpu;

// The same, with A and B rounded to FP16 beforehand. C is in floats.
GPU_ONLY extern const Problem multiply_half_on_gpu;

// On the buffers of either, once that has uploaded A and B.
GPU_ONLY extern const Problem multiply_kernel_alone;

// Takes the place of a rung's code, on buffers of floats. Its product is too far off to pass the check.
GPU_ONLY const void *one_tf32_pass(void);

// "wgmma" or "mma.sync": which of its kernels a rung with tensor cores launches on those buffers.
GPU_ONLY const char *matmul_tensor_instruction(const void *buffers);

C_API_END
