// Lesson 6: access patterns.
#pragma once

#include "app/lessons/memory/figures.h"
#include "app/measure/driver.h"
#include "kernels/memory/problem/move.h"

extern Lesson memory_lesson;

// The knob that a mode's sweep runs along.
static inline int memory_swept_knob(const Mode *mode) {
    return mode_uses_knob(mode, MEMORY_STRIDE)   ? MEMORY_STRIDE
           : mode_uses_knob(mode, MEMORY_OFFSET) ? MEMORY_OFFSET
                                                 : MEMORY_N;
}

// view.c
void memory_draw(Canvas *canvas, Rect area, const Scene *scene);
void memory_title(const Scene *scene, char title[TITLE_SIZE]);

// warp.c: the words that the first warp touches in one instruction, as the CPU runner saw them.
enum { LANES = 32, SECTOR_WORDS = 8, BANKS = 32, WATCHED_FLOATS = 4096 };
typedef enum { TOUCH_READ, TOUCH_SHARED, TOUCH_WRITE, TOUCHES } Touch;

typedef struct {
    int lanes; // that have an element; 0 where the kernel has no such access
    size_t word[LANES];
    int sector_of[LANES], sectors; // numbered as they come
    int conflict_ways;
} WarpTouch;

// Asks the CPU runner, where the record has no warp yet.
void warp_add_to_record(Record *record);

WarpTouch warp_touch(const Record *record, Touch touch);

// warp_view.c
void memory_draw_touch(Canvas *canvas, Rect box, WarpTouch warp, Touch touch);
