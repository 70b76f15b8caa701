// Lesson 11: bytes counted into 256 bins, from a C loop to CUB.
#pragma once

#include "app/lessons/histogram/figures.h"
#include "app/measure/driver.h"
#include "kernels/histogram/problem/count.h"
#include "ui/widgets/warp.h"

extern Lesson histogram_lesson;

// The columns of warp_atomics, and its most rows.
enum { ATOMIC_WAYS, ATOMIC_ADDRESSES, ATOMIC_COLUMNS = ATOMIC_ADDRESSES + WARP_LANES, WATCHED_ATOMICS = 4 };

// experiment.c
extern const Experiment histogram_experiment;
void warp_atomics_add_to_record(Record *record);
