// Lesson 6: access patterns.
#pragma once

#include "app/measure/job.h"
#include "kernels/memory/memory.h"

extern Lesson memory_lesson;

enum { MEMORY_N, MEMORY_STRIDE, MEMORY_OFFSET, MEMORY_KNOBS };

static inline Access memory_access(int mode, const Settings *settings) {
    const double *knob = settings->value;
    return access_of((AccessMode)mode, (size_t)knob[MEMORY_N], (int)knob[MEMORY_STRIDE],
                     (int)knob[MEMORY_OFFSET]);
}

// The knob that a mode's series "sweep" runs along. Its rows are that knob's value, and GB/s.
static inline int memory_swept_knob(int mode) {
    return mode == ACCESS_STRIDED                                ? MEMORY_STRIDE
           : mode == ACCESS_MISALIGNED || mode == ACCESS_TEXTURE ? MEMORY_OFFSET
                                                                 : MEMORY_N;
}

// measure.c
bool memory_poll(void *cache, const Job *job, Record *record, Error *error);

// view.c
void memory_draw(Canvas *canvas, Rect area, const Scene *scene);
void memory_title(const Scene *scene, char title[TITLE_SIZE]);

// warp.c: the words that the first warp touches in one instruction, by the kernels' own index functions.
enum { LANES = 32, SECTOR_WORDS = 8, BANKS = 32 };
typedef enum { TOUCH_READ, TOUCH_SHARED, TOUCH_WRITE } Touch;

typedef struct {
    int lanes; // that have an element
    size_t word[LANES];
    int sector_of[LANES], sectors; // numbered as they come
    int conflict_ways;             // the most lanes in one bank
} WarpTouch;

WarpTouch warp_touch(Access access, Touch touch);

// warp_view.c
void memory_draw_touch(Canvas *canvas, Rect box, Access access, Touch touch);
