// The counters that can prove a rung's reason. Each is a figure of app/record/figures.h, and a rung names its
// own in the `counter:` of its head.
#pragma once

#include "app/record/record.h"

typedef struct {
    const Figure *figure;
    const char *label; // follows its value, as in "4 sectors a load"
    ShortText (*format)(double value);
    const char *caveat;     // about the GPU's count; may be NULL
    const char *bench_name; // where that is not the figure's name
} Counter;

// It ends with an entry of zeros.
extern const Counter all_counters[];

// Each gives NULL where there is none.
const Counter *counter_named(const char *name);
const Counter *mode_counter(const Mode *mode, int index);

// The values of figure_counted_by.
#define COUNTED_BY_GPU "the GPU"
#define COUNTED_BY_RUNNER "the CPU runner"

bool record_counted_by_gpu(const Record *record);
