// Lesson 3: pageable, pinned and mapped memory, and copies between GPUs.
#pragma once

#include "app/lessons/transfers/figures.h"
#include "app/measure/driver.h"
#include "kernels/transfers/problem/round_trip.h"

extern Lesson transfers_lesson;

static inline bool route_is_between_gpus(const Mode *mode) {
    return mode->gpus > 1;
}

// The series "sweep" has a row for each size: its bytes, and GB/s each way.
enum { LINK_BYTES, LINK_UP, LINK_DOWN, LINK_COLUMNS };
enum { LINK_SMALLEST = 1 << 12, LINK_LARGEST = 1 << 28 };

// The series "trip_by_passes" has a row for each power of two up to the most.
enum { PASSES_COUNT, PASSES_MS, PASSES_COLUMNS };
enum { PASSES_ROWS = 4, PASSES_MOST = 1 << (PASSES_ROWS - 1) };

// experiment.c
extern const Experiment transfers_experiment;

// view.c
void transfers_draw(Canvas *canvas, Rect area, const Scene *scene);
void transfers_title(const Scene *scene, char title[TITLE_SIZE]);

// routes_view.c
void transfers_draw_routes(Canvas *canvas, Rect box, const Scene *scene);
