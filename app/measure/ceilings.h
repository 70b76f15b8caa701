// This machine's limits, so that a figure can be shown as a share of one. Each is measured once.
#pragma once

#include "app/measure/job.h"
#include "kernels/device/resources.h"

// In the order of Ceiling. The device copy counts what is read plus what is written.
#define CEILING_FIGURES "copy_gb_per_s", "up_gb_per_s", "down_gb_per_s", "both_gb_per_s"

// Sets those figures.
bool record_set_ceilings(Record *record, const Job *job, Error *error);

static inline double gb_per_s(double bytes, double ms) {
    return bytes / ms / 1e6;
}

// Reading alone can beat the device copy by a little. Beyond that, the data never came from memory.
static inline bool record_is_cached(const Record *record) {
    return record_figure(record, "gb_per_s") > 1.15 * record_figure(record, "copy_gb_per_s");
}
