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
    SumCall *of_inputs[NUMBER_TYPES];
    SumCall *of_sums[NUMBER_TYPES]; // for a rung that leaves a sum for each block; else NULL

    // Only on the CPU runner, and for a rung with `tree:`.
    size_t (*watch_tree)(int threads, double *values, size_t most);
} SumRung;

// The tiles are as large as the inputs, so only a rung with `tiles:` in its head gets them.
#ifdef RUNG_HAS_TILES
#define DECLARE_TILES Total *tiles = (Total *)given.tiles;
#else
#define DECLARE_TILES
#endif

// A rung's last function may take any of these variables, by their names.
#define DEFINE_CALL                                                                    \
    void call(const SumArguments &given) {                                             \
        UNUSED const Number *in = (const Number *)given.in;                            \
        UNUSED Total *total = (Total *)given.out, *sums = total;                       \
        UNUSED size_t n = given.n, scratch_bytes = SUM_SCRATCH_BYTES;                  \
        UNUSED void *scratch = given.scratch;                                          \
        UNUSED bool swap = given.swap;                                                 \
        UNUSED int threads = given.threads, resident_threads = given.resident_threads; \
        UNUSED cudaStream_t stream = given.stream;                                     \
        DECLARE_TILES                                                                  \
        RUNG_CALL;                                                                     \
    }
