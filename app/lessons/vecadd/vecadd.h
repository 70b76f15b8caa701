// Lesson 2: vector add in managed memory and with copies.
#pragma once

#include "app/lessons/vecadd/figures.h"
#include "app/measure/driver.h"
#include "kernels/trace/trace.h"
#include "kernels/vecadd/problem/addition.h"

extern Lesson vecadd_lesson;

enum { MOST_CHUNKS = 1024 };

static inline bool vecadd_is_managed(const Mode *mode) {
    return mode_has(mode, "adapter", "managed");
}

static inline bool vecadd_prefetches(const Mode *mode) {
    return mode_has(mode, "pages", "prefetched");
}

// In managed memory, whether a and b start on the CPU.
static inline bool vecadd_cpu_fills(const Mode *mode, const Settings *settings) {
    return vecadd_prefetches(mode) ? settings->value[VECADD_KNOB_FILL] == FILL_ON_CPU
                                   : mode_has(mode, "pages", "start on the CPU");
}

// experiment.c
extern const Experiment vecadd_experiment;
void vecadd_set_time_after_fill(Record *record);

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

// stages.c. The stages of a run in managed memory, which are the rows of a record's series "stages".
typedef enum { STAGE_FILL, STAGE_PREFETCH, STAGE_ADD, STAGE_READ, VECADD_STAGES } VecaddStage;
enum {
    STAGE_START_MS,
    STAGE_END_MS,
    STAGE_GPU_FAULTS,
    STAGE_CPU_FAULTS,
    STAGE_MOVES,
    STAGE_BYTES,
    STAGE_COLUMNS
};

// The series "close_up". A row with no bytes is a stop for page faults, and any other is a move to the GPU.
enum { CLOSE_UP_START_MS, CLOSE_UP_END_MS, CLOSE_UP_FAULTS, CLOSE_UP_BYTES, CLOSE_UP_COLUMNS };
enum { CLOSE_UP_STOPS = 8, CLOSE_UP_ROWS = 400 };

// The trace's events are in order of their start, as record_set_trace leaves them.
void stages_write(Record *record, const Trace *trace);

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

static inline bool place_is_on_gpu(Place place) {
    return place == PLACE_MADE_ON_GPU || place == PLACE_MOVED_TO_GPU;
}

// `addresses` is NULL for explicit copies, whose inputs start on the CPU.
void page_map_write(Record *record, const Trace *trace, const uint64_t *addresses, size_t n);
void page_map_at(const Record *record, double ms, Place places[ALL_PAGE_CELLS]);
