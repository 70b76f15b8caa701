// Lesson 9: threads, blocks and the grid, on this GPU's multiprocessors.
#pragma once

#include "app/lessons/occupancy/figures.h"
#include "app/measure/driver.h"
#include "kernels/occupancy/problem/scale.h"

extern Lesson occupancy_lesson;

// The columns of its series: block_limits, moments, block_times and the sweep.
enum { RESOURCE_HAS, RESOURCE_TAKES, RESOURCE_FITS, RESOURCE_COLUMNS };
enum { MOMENT_MS, MOMENT_ENDED, MOMENT_RUNNING };
enum { BLOCK_PLACE, BLOCK_START_MS, BLOCK_END_MS, BLOCK_COLUMNS };
enum { SWEPT_VALUE, SWEPT_RATE, SWEPT_OCCUPANCY, SWEPT_COLUMNS };

enum { FOLLOWED_MULTIPROCESSORS = 2, RUNNING_SAMPLES = 100 };

// experiment.c
extern const Experiment occupancy_experiment;

// The last knob that the rung uses.
static inline int occupancy_swept_knob(const Mode *mode) {
    return mode_uses_knob(mode, OCCUPANCY_SHARED)  ? OCCUPANCY_SHARED
           : mode_uses_knob(mode, OCCUPANCY_BLOCK) ? OCCUPANCY_BLOCK
                                                   : OCCUPANCY_N;
}

// placement.c. Turns the blocks' notes into the figures that the pictures draw.
void placement_add_to_record(const Placement *placement, Record *record);

// A block takes the place of one that has ended on its multiprocessor, or else a new place. `busy_until`
// holds a time for each place, and the blocks must come in order of their start.
int take_free_place(GArray *busy_until, double start_ms, double end_ms);
