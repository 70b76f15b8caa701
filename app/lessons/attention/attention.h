// Lesson 13: attention, from three plain kernels to one on the tensor cores.
#pragma once

#include "app/lessons/attention/figures.h"
#include "app/measure/driver.h"
#include "kernels/attention/problem/attention.h"

extern Lesson attention_lesson;

// The columns of figure_sweep. The traffic is 0 where the GPU's counters could not be read.
enum { SWEEP_N, SWEEP_TFLOP_PER_S, SWEEP_MEMORY, SWEEP_TRAFFIC, SWEEP_COLUMNS };

extern const Experiment attention_experiment;
