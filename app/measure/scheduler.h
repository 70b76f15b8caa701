// The measuring thread. It measures the mode on screen first, then the other rungs, then the mode on
// screen again and again. No call here waits for a measurement, except to destroy it or to settle.
#pragma once

#include "app/measure/job.h"
#include "app/record/results.h"

typedef struct Scheduler Scheduler;

typedef struct {
    const Lesson *lesson; // NULL to measure nothing
    int mode;
    Settings settings;
    bool paused;    // hold the results as they are, once they are complete
    bool unwatched; // something else covers the lesson's pictures
    bool on_costly_panel;
} Selection;

Scheduler *scheduler_create(const Setup *setup);
void scheduler_destroy(Scheduler *scheduler);

// Another lesson or other knobs clear the results, and so does `afresh`.
void scheduler_select(Scheduler *scheduler, Selection selection, bool afresh);

// Asks something of the lesson's next poll on screen.
void scheduler_send(Scheduler *scheduler, long action);

// If the GPU was left out for lack of memory, takes it back and clears the results.
void scheduler_retry_gpu(Scheduler *scheduler);

// Changes whenever the results do.
unsigned scheduler_version(Scheduler *scheduler);

// Release it with results_clear.
Results scheduler_results(Scheduler *scheduler);

// Whether every rung that can run has a complete record; with `wait`, it returns once that is so, or on
// Ctrl+C.
bool scheduler_settled(Scheduler *scheduler, bool wait);
