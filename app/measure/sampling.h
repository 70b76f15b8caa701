// Measures one thing properly: warm up, sample until stable within a time budget, then check.
#pragma once

#include "app/measure/job.h"
#include "base/stats.h"
#include "kernels/rungs/problem.h"

typedef struct {
    void *context;

    // One run. It times itself: ms[0] is the whole, and the rest its phases.
    bool (*sample)(void *context, double ms[MAX_PHASES], Error *error);

    // Optional. Whether the last run's result is right.
    bool (*check)(void *context, bool *ok, Error *error);

    // Optional. Comes before every sample, outside its clock.
    bool (*reset)(void *context, Error *error);

    bool through_frames; // what the window's drawing costs is part of the figure
    bool rough;          // a first look: the caller has warmed up, and one sample will do
    double budget_ms;    // 0 takes the job's
    int wanted_samples;  // at least this many, if the budget allows; 0 is 21
} Benchmark;

typedef struct {
    Summary phase[MAX_PHASES];
    bool ok;
} Measurement;

// False when the benchmark failed or the job was cancelled.
bool benchmark_measure(const Job *job, Benchmark benchmark, Measurement *result, Error *error);

bool benchmark_median(const Job *job, Benchmark benchmark, double *ms, Error *error);
