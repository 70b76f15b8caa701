// The reduction's problem: add up n random numbers.
#pragma once

#include "kernels/numbers/numbers.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { REDUCTION_TYPE, REDUCTION_N, REDUCTION_BLOCK, REDUCTION_ADD, REDUCTION_KNOBS };

static inline NumberType sum_type(const Run *run) {
    return (NumberType)run->settings.value[REDUCTION_TYPE];
}

static inline size_t sum_size(const Run *run) {
    return (size_t)run->settings.value[REDUCTION_N];
}

// One block of two warps, watched. Level 0 is its inputs.
enum { TREE_WIDTH = 64, TREE_LEVELS = 7 };

// The addition that wrote a cell at a level. `thread` is -1 where there was none.
typedef struct {
    int thread, source, value;
} TreeCell;

// A CPU rung's code is one of these for each NumberType. It stores a Total.
typedef void SumOnCpu(const void *in, size_t n, void *total);

extern const Problem sum_on_cpu;
extern const Problem sum_on_gpu;

// How a problem's check fills the inputs, runs the rung once more, and reads its sum.
typedef struct {
    const Problem *problem;
    bool (*fill)(void *buffers, const Run *run, Inputs inputs, Error *error);
    bool (*read)(void *buffers, const Run *run, Sum *sum, Error *error);
} SumAccess;

bool sum_check(SumAccess access, void *buffers, const Run *run, Check *check, Error *error);

C_API_END
