// Lesson 14: a vision transformer's forward pass, from C to one graph of fused kernels.
#pragma once

#include "app/lessons/species/figures.h"
#include "app/measure/driver.h"
#include "kernels/species/problem/species.h"

extern Lesson species_lesson;
extern const Experiment species_experiment;

// The columns of figure_sweep, and of figure_launch_times.
enum { SWEEP_BATCH, SWEEP_PER_S, SWEEP_MS, BATCH_SWEEP_COLUMNS };
enum { LAUNCH_KIND, LAUNCH_START, LAUNCH_END, LAUNCH_COLUMNS };
