// Lesson 12: the inclusive sum, from a C loop to CUB.
#pragma once

#include "app/lessons/scan/figures.h"
#include "app/measure/driver.h"
#include "kernels/scan/problem/scan.h"

extern Lesson scan_lesson;

// The columns of figure_network, and the numbers that it scans.
enum { ADDITION_STEP, ADDITION_FROM, ADDITION_TO, ADDITION_COLUMNS };
enum { NETWORK_WIDTH = 16 };

// experiment.c
extern const Experiment scan_experiment;
void network_add_to_record(Record *record);
