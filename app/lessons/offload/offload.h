// Lesson 5: is the GPU worth it?
#pragma once

#include "app/lessons/offload/figures.h"
#include "app/measure/driver.h"
#include "kernels/offload/problem/work.h"

extern Lesson offload_lesson;

// Its sweep has a row for each size: its elements, then each cost in milliseconds.
enum { OFFLOAD_POINTS = 12, OFFLOAD_SMALLEST = 32, OFFLOAD_LARGEST = 1 << 26, FIRST_COST_COLUMN = 1 };

// experiment.c
extern const Experiment offload_experiment;

// The size from which the first sweep stays faster than the second, between the measured sizes on a log-log
// line. It is 0 if the first always is, infinite if it is not at the end, and NaN until both are whole.
double offload_crossover(const Series *challenger, const Series *holder);

// view.c and costs_view.c
void offload_draw(Canvas *canvas, Rect area, const Scene *scene);
void offload_title(const Scene *scene, char title[TITLE_SIZE]);
void offload_draw_costs(Canvas *canvas, Rect box, const Record *record, const char *heading);
