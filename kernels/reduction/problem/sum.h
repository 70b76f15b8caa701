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

enum { SMALLEST_BLOCK = 32, LARGEST_BLOCK = 1024, MOST_TREE_LEVELS = 11 };

// The CPU runner's notes on one block's tree have a row for each addition that reaches the block's sum: at a
// level, a thread adds the source cell to a cell, which then has a value. Level 0 is the inputs.
enum { NOTE_LEVEL, NOTE_THREAD, NOTE_SOURCE, NOTE_CELL, NOTE_VALUE, NOTE_COLUMNS };

// A CPU rung's code is one of these for each NumberType. It stores a Total.
typedef void SumOnCpu(const void *in, size_t n, void *total);

extern const Problem sum_on_cpu;
extern const Problem sum_on_gpu;

// For buffers of sum_on_cpu: what the rung makes of the first `count` inputs, and what some of them truly add
// up to.
double cpu_sum_of_first(void *buffers, const Run *run, size_t count);
double cpu_true_sum(const void *buffers, NumberType type, size_t from, size_t to);

// How a problem's check fills the inputs, runs the rung once more, and reads its sum.
typedef struct {
    const Problem *problem;
    bool (*fill)(void *buffers, const Run *run, Inputs inputs, Error *error);
    bool (*read)(void *buffers, const Run *run, Sum *sum, Error *error);
} SumAccess;

bool sum_check(SumAccess access, void *buffers, const Run *run, Check *check, Error *error);

C_API_END
