// Lesson 2: vector add in managed memory and with copies.
#pragma once

#include "app/lessons/vecadd/figures.h"
#include "app/measure/job.h"
#include "kernels/trace/trace.h"
#include "kernels/vecadd/vecadd.h"

extern Lesson vecadd_lesson;

enum { VECADD_KNOB_N, VECADD_KNOB_STREAMS, VECADD_KNOB_CHUNKS, VECADD_KNOB_WORK, VECADD_KNOBS };

static inline bool vecadd_is_managed(int mode) {
    return mode <= VECADD_PREFETCH;
}

// measure.c
bool vecadd_poll(void *cache, const Job *job, Record *record, Error *error);

// view.c
void vecadd_draw(Canvas *canvas, Rect area, const Scene *scene);
void vecadd_title(const Scene *scene, char title[TITLE_SIZE]);

// page_map.c. A record's series "pages" has a row for each change, in order of time.
enum { PAGE_CELLS = 48, ALL_PAGE_CELLS = VECADD_ARRAYS * PAGE_CELLS };
enum { PAGE_MS, PAGE_CELL, PAGE_PLACE, PAGE_COLUMNS };
typedef enum {
    PLACE_NOWHERE,
    PLACE_CPU,
    PLACE_MADE_ON_GPU,
    PLACE_MOVED_TO_GPU,
    PLACE_MOVED_TO_CPU,
    PLACES
} Place;

// `addresses` is NULL for explicit copies, whose inputs start on the CPU.
void page_map_write(Record *record, const Trace *trace, const uint64_t *addresses, size_t n);
void page_map_at(const Record *record, double ms, Place places[ALL_PAGE_CELLS]);
