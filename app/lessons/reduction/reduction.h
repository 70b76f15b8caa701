// Lesson 4: a sum, from a C loop to CUB.
#pragma once

#include "app/lessons/reduction/figures.h"
#include "app/measure/driver.h"
#include "kernels/reduction/problem/sum.h"

extern Lesson reduction_lesson;

// The columns of its series: the sweep, by_type, running_total and step_costs.
enum { SUM_SIZE, SUM_RATE, SUM_ERROR, SUM_COLUMNS };
enum { TYPE_MS, TYPE_ERROR, TYPE_COLUMNS };
enum { TOTAL_COUNT, TOTAL_OF_LOOP, TOTAL_TRUE, TOTAL_COLUMNS };
enum { COST_LOADS, COST_STORES, COST_WAYS, COST_COLUMNS };

enum { SUM_SMALLEST = 1 << 10, SUM_LARGEST = 1 << 26, TOTAL_ROWS = 8 };

// experiment.c
extern const Experiment reduction_experiment;
