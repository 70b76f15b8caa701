// This machine's limits, so that a figure can be shown as a share of one. Each is measured once.
#pragma once

#include "app/measure/job.h"
#include "kernels/device/resources.h"

// In the order of Ceiling. The device copy counts what is read plus what is written.
#define CEILING_FIGURES figure_copy_gb_per_s, figure_up_gb_per_s, figure_down_gb_per_s, figure_both_gb_per_s

// Sets those figures.
bool record_set_ceilings(Record *record, const Job *job, Error *error);

static inline double gb_per_s(double bytes, double ms) {
    return bytes / ms / 1e6;
}
