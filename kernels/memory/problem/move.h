// The memory lesson's problem: copy an array of floats, or transpose a matrix of them.
#pragma once

#include <math.h>

#include "kernels/numbers/numbers.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { MEMORY_N, MEMORY_STRIDE, MEMORY_OFFSET, MEMORY_KNOBS };
enum { MAX_STRIDE = 64, MAX_OFFSET = 64 };

typedef struct {
    bool transposes;
    size_t count; // floats read and written
    int stride, offset;
    int rows, columns; // of a transpose's input
} Move;

// A strided copy reads every stride-th of n floats. A transpose takes the squarest matrix that holds them.
static inline Move move_of(const Mode *mode, const Settings *settings) {
    const double *knob = settings->value;
    size_t n = (size_t)knob[MEMORY_N];
    Move move = {mode_has(mode, "moves", "a matrix")};
    move.stride = mode_uses_knob(mode, MEMORY_STRIDE) ? (int)knob[MEMORY_STRIDE] : 1;
    move.offset = mode_uses_knob(mode, MEMORY_OFFSET) ? (int)knob[MEMORY_OFFSET] : 0;
    move.columns = (int)ceil(sqrt((double)n));
    move.rows = (int)((n + move.columns - 1) / move.columns);
    move.count = move.transposes ? (size_t)move.rows * move.columns : (n + move.stride - 1) / move.stride;
    return move;
}

// It works each value out from its position. Past the last element, the poison must still be there.
SHARED bool output_is_right(float found, size_t i, Move move) {
    size_t source =
        move.transposes ? i % move.rows * move.columns + i / move.rows : move.offset + i * move.stride;
    return i < move.count ? found == random_float(source) : isnan(found);
}

extern const Problem move_on_gpu;

C_API_END
