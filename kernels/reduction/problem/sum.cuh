// How the problem calls a GPU rung.
#pragma once

#include <cuda_runtime.h>

#include "kernels/reduction/problem/sum.h"

enum { SUM_SCRATCH_BYTES = 1 << 20 };

typedef struct {
    const void *in;
    size_t n;
    void *out, *scratch, *tiles;
    bool swap;
    int threads, resident_threads;
    cudaStream_t stream;
} SumArguments;

typedef void SumCall(const SumArguments &arguments);

typedef struct {
    const char *call; // as text, which tells whether it takes `tiles`
    SumCall *of_inputs[NUMBER_TYPES];
    SumCall *of_sums[NUMBER_TYPES]; // for a rung that leaves a sum for each block; else NULL
    size_t (*watch_tree)(double *values, size_t most); // only on the CPU runner, and for a rung with `tree:`
} SumRung;

#define AS_TEXT(code) #code
#define EXPANDED_AS_TEXT(code) AS_TEXT(code)

// A rung's last function may take any of these variables, by their names.
#define DEFINE_CALL                                                                             \
    void call(const SumArguments &given) {                                                      \
        UNUSED const Number *in = (const Number *)given.in;                                     \
        UNUSED Total *total = (Total *)given.out, *sums = total, *tiles = (Total *)given.tiles; \
        UNUSED size_t n = given.n, scratch_bytes = SUM_SCRATCH_BYTES;                           \
        UNUSED void *scratch = given.scratch;                                                   \
        UNUSED bool swap = given.swap;                                                          \
        UNUSED int threads = given.threads, resident_threads = given.resident_threads;          \
        UNUSED cudaStream_t stream = given.stream;                                              \
        RUNG_CALL;                                                                              \
    }
