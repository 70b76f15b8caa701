// The counters that can prove a rung's reason. Each is a figure, and a rung names its
// own in the `counter:` of its head.
#pragma once

#include "app/record/record.h"

typedef struct Counter {
    const Figure *figure;
    const char *label; // follows its value, as in "4 sectors a load"
    ShortText (*format)(double value);
    const char *caveat;     // about the GPU's count; may be NULL
    const char *bench_name; // where that is not the figure's name

    // For a lesson's own counter: it is the first of these metrics over the second, by their names in Nsight
    // Compute.
    const char *metric, *per;
} Counter;

// The common counters, and then the lessons' own. NULL after the last.
const Counter *counter_at(int index);

// The list ends with an entry of zeros, and may be NULL.
void counters_register(const Counter *counters);

// Each gives NULL where there is none.
const Counter *counter_named(const char *name);
const Counter *mode_counter(const Mode *mode, int index);

// A mean that is usually whole, such as 4 sectors: 4, 4.5, 32.
ShortText format_mean(double value);

// The values of figure_counted_by.
#define COUNTED_BY_GPU "the GPU"
#define COUNTED_BY_RUNNER "the CPU runner"

bool record_counted_by_gpu(const Record *record);
