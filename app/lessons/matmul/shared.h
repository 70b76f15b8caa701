// What the lesson shares with its helper programs, which have none of its views.
#pragma once

#include "app/lessons/matmul/figures.h"
#include "app/record/lesson.h"
#include "base/shrink.h"
#include "kernels/matmul/problem/matmul.h"

extern const Knob matmul_knobs[MATMUL_KNOBS];
extern const char *const matmul_rung_keys[];

// The part of a Lesson that records need.
#define MATMUL_DESCRIPTION                                                           \
    .name = "matmul", .label = "Matrix multiply", .place = 7, .knobs = matmul_knobs, \
    .knob_count = MATMUL_KNOBS, .rung_keys = matmul_rung_keys

static inline bool runs_on_a_ring(const Mode *mode) {
    return mode_has(mode, "program", "mpi");
}

enum { LONGEST_MULTIPLY_MS = 300, LONGEST_KERNEL_MS = 100 };

// With PETALSCOPE_FULL_SIZE set, nothing shrinks.
Shrink matmul_shrink(double limit_ms);

// Sets the figures that every rung has, once the record has its summary.
void matmul_set_figures(Record *record, int n, double kernel_ms, Check check, bool on_gpu,
                        const char *ran_on);
void matmul_set_ladder_rate(Record *record);
