// The driver measures a rung: it opens the buffers, shrinks a size that is too slow, warms up, times, checks,
// traces, counts and sweeps. A lesson gives it an Experiment, which holds only what is particular to that
// lesson.
#pragma once

#include "app/measure/sampling.h"
#include "base/shrink.h"

typedef struct Driver Driver;

// A rung at some knob values, with buffers to run on.
typedef struct {
    Driver *driver;
    const Job *job;
    const Problem *problem;
    void *buffers;
    Run run;
    double budget_ms; // 0 takes the job's
    bool rough;       // one sample will do
    Check check;      // of the last measurement
} Case;

enum { MAX_SWEEP_COLUMNS = 8 };

// The same rung at many values of one knob. Each value makes a row of the record's figure_sweep.
typedef struct {
    int knob;
    const double *values; // rising; NULL for a rung with no sweep
    int count;
    double budget_ms;                   // for each value
    double rough_from, rough_budget_ms; // from this value on, a few samples will do; 0 for never

    // Optional. A row is the value, then GB/s. This fills in other columns instead, from row[1] on.
    int columns;
    void (*fill_row)(const Case *point, const Measurement *result, double *row);

    // Optional, for a sweep that runs something other than the rung. row[0] holds the value.
    bool (*measure_row)(Case *point, double *row, Error *error);
} Sweep;

// All of it is optional. The size is the lesson's size knob, usually `n`.
struct Experiment {
    double (*bytes)(const Run *run);         // useful bytes read and written, which give gb_per_s
    const Figure *phase_figures[MAX_PHASES]; // where each slot of the problem's phases goes

    Shrink (*shrink)(const Mode *mode);
    const Problem *shrink_gpu_by; // timed on a GPU rung's buffers in place of its whole run
    const Problem *count_gpu_by;  // likewise counted, so that the counters are the kernel's alone
    Sweep (*sweep)(const Mode *mode);

    // Whether a run is so slow that the screen should first get a single sample, and whether that one will
    // do.
    bool (*starts_rough)(const Run *run);
    bool rough_is_enough;

    // Comes once the buffers are open, to start whatever should get ready meanwhile.
    void (*before_measuring)(const Case *subject);

    // In place of the usual traced run.
    bool (*trace)(Case *measured, Record *record, Error *error);

    // Comes after the measurement, the trace and the counters.
    bool (*add_figures)(Case *measured, Record *record, Error *error);

    // For a rung whose file names a `program:`. That program measures it.
    bool (*run_program)(const Job *job, Record *record, Error *error);
};

// Keeps a launch under about 100 ms. A CPU rung gets less, since its sweep and its check take as long again.
static inline Shrink usual_shrink(const Mode *mode, double first, double power) {
    return mode->gpus > 0 ? (Shrink){80, first, power, .why = "to keep it under 100 ms"}
                          : (Shrink){25, first, power, .why = "to keep the lesson quick"};
}

Driver *driver_create(void);
void driver_destroy(Driver *driver);
bool driver_poll(Driver *driver, const Job *job, Record *record, Error *error);

// The rest is for a lesson's own further measurements.

// Times the case and, if its problem has a check, checks it.
bool driver_measure(Case *subject, Measurement *result, Error *error);

// The median time of another problem on the same buffers, such as the kernel alone. A wrong result is a
// failure.
bool driver_median(Case subject, const Problem *problem, double budget_ms, double *ms, Error *error);

// One of the case's hardware counters. It is NaN where the GPU's counters cannot be read.
bool driver_read_counter(Case *subject, const Figure *figure, double *value, Error *error);

// One traced run, whose timeline goes into the record. `trace` may be NULL; if not, free its events.
typedef struct Trace Trace;
bool driver_trace(Case *subject, bool with_faults, Record *record, Trace *trace, Error *error);

// True where the record has no timeline yet, and then about once for each round of the playhead.
bool driver_trace_is_due(Driver *driver, const Job *job, const Record *record);

// Gives the case buffers for its problem and its knobs. They are kept under that name until others replace
// them.
bool driver_open(Case *subject, const char *name, Error *error);

// For a case that has the rung's own buffers, after its knobs have changed.
bool driver_open_for_run(Case *subject, Error *error);

// The same, where the change may have made the rung slower: it first shrinks the size again.
bool driver_fit(Case *subject, Error *error);

// Anything else that the lesson keeps between polls. The driver destroys it with the lesson, or when it is
// dropped.
void *driver_kept(const Driver *driver, const char *name);
void driver_keep(Driver *driver, const char *name, void *thing, GDestroyNotify destroy);
void driver_drop(Driver *driver, const char *name);

// The mode's name, and the value of every knob that it uses but that one. Free it.
char *case_key(const Case *subject, int except_knob);

// sweep.c. Measures some more rows, and marks the record incomplete while any are left.
bool driver_sweep(const Case *measured, Sweep sweep, double largest_value, Record *record, Error *error);
