// Lesson 2: vector add in managed memory and with copies.
#pragma once

#include "app/lessons/vecadd/figures.h"
#include "app/measure/driver.h"
#include "kernels/trace/trace.h"
#include "kernels/vecadd/problem/addition.h"

extern Lesson vecadd_lesson;

static inline bool vecadd_is_managed(const Mode *mode) {
    return mode_has(mode, "adapter", "managed");
}

// experiment.c
extern const Experiment vecadd_experiment;

// trace.c
void vecadd_prepare_trace(const Case *subject);
bool vecadd_trace(Case *measured, Record *record, Error *error);

// chunks.c. A rung that works in chunks opens the same range once for each. The first is that of chunk 0.
typedef struct {
    int index, count;
} Chunk;

// One for each of the trace's events. Free it.
Chunk *chunks_of_events(const Trace *trace);

// The copies "a", "b" and "c" become "a1", "b1", "c1", "a2" and so on.
void number_the_copies(Trace *trace);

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
