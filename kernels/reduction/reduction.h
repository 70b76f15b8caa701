// A sum, nine ways.
#pragma once

#include "kernels/numbers/numbers.h"

C_API_BEGIN

typedef enum {
    REDUCE_CPU,
    REDUCE_ATOMIC,
    REDUCE_GLOBAL,
    REDUCE_INTERLEAVED,
    REDUCE_STRIDED,
    REDUCE_SEQUENTIAL,
    REDUCE_SHUFFLE,
    REDUCE_TUNED,
    REDUCE_CUB,
    REDUCE_MODES
} ReduceMode;

typedef struct {
    ReduceMode mode;
    size_t n; // at most what the buffers were opened for
    int block;
    bool compare_and_swap;
} ReduceRun;

// One block of two warps, watched. Level 0 is its inputs.
enum { TREE_WIDTH = 64, TREE_LEVELS = 7 };

// The addition that wrote a cell at a level. `thread` is -1 where there was none.
typedef struct {
    int thread, source, value;
} TreeCell;

typedef struct {
    void *(*open)(NumberType type, size_t n, Error *error);

    // Replaces the first n inputs, which are random to begin with.
    bool (*fill)(void *resources, Inputs inputs, size_t n, Error *error);

    // Allocates what the run needs besides, outside any clock. It comes before the others.
    bool (*prepare)(void *resources, ReduceRun run, Error *error);
    bool (*timed)(void *resources, ReduceRun run, double *ms, Error *error);
    bool (*traced)(void *resources, ReduceRun run, Error *error);
    bool (*last_sum)(void *resources, Sum *sum, Error *error);

    // Runs that mode's own kernel on values that note each addition. From REDUCE_GLOBAL to REDUCE_TUNED.
    bool (*watch)(ReduceMode mode, TreeCell tree[TREE_LEVELS][TREE_WIDTH], Error *error);
} ReductionKernels;

extern const ReductionKernels reduction_kernels;

Sum reduce_on_cpu(NumberType type, const void *numbers, size_t n);

C_API_END
