// Lesson 6: access patterns.
#pragma once

#include "app/lessons/memory/figures.h"
#include "app/measure/driver.h"
#include "kernels/memory/problem/move.h"
#include "ui/widgets/warp.h"

extern Lesson memory_lesson;

// The knob that a mode's sweep runs along.
static inline int memory_swept_knob(const Mode *mode) {
    return mode_uses_knob(mode, MEMORY_STRIDE)   ? MEMORY_STRIDE
           : mode_uses_knob(mode, MEMORY_OFFSET) ? MEMORY_OFFSET
                                                 : MEMORY_N;
}

// warp.c: what a warp touches in one instruction, as the CPU runner saw it. These are figure_warp's rows.
typedef enum { TOUCH_READ, TOUCH_TILE_READ, TOUCH_WRITE, TOUCH_TILE_WRITE, TOUCH_NEXT_READ, TOUCHES } Touch;

enum { FLOAT_BYTES = sizeof(float) };

// In floats, of the matrix that a transpose reads or writes there.
int row_length(Move move, Touch touch);

// Asks the CPU runner, where the record has no warp yet.
void warp_add_to_record(Record *record);

bool record_has_warp(const Record *record);

// The addresses are those at the record's own n. Every lane is idle where the kernel has no such access.
WarpAccess warp_touch(const Record *record, Touch touch);
