// One request to a lesson: measure this mode at these knobs.
#pragma once

#include <stdatomic.h>

#include "app/record/setup.h"
#include "base/cancel.h"

typedef enum {
    JOB_BENCH,     // take the time that good figures need
    JOB_SHOWN,     // it is on screen, and will be polled again and again
    JOB_BACKGROUND // another rung of the ladder on screen: be brief
} JobKind;

// `share` runs from 0 to 1. It may be called from several threads at once.
typedef void Progress(void *listener, const char *doing, double share);

struct Job {
    const Setup *setup;
    const Lesson *lesson;
    int mode;
    Settings settings;
    JobKind kind;
    unsigned generation; // changes when earlier results stop counting
    double budget_ms;    // for sampling one figure
    bool without_sweeps; // nothing will draw them
    bool without_counters;
    const Record *previous; // this mode's last at these knobs, which the new one starts from; or NULL
    bool unwatched;         // something else covers the lesson's pictures
    bool on_costly_panel;   // the panel on screen has is_costly
    bool stands_in;         // for a mode that cannot run here, only to keep the pictures coming
    atomic_long *action;    // what a key asks of the lesson, or 0; may be NULL
    Cancel *cancel;
    Progress *progress;
    void (*tell)(void *listener, bool bad, const char *news); // may be NULL
    void *listener;
};

// Whether the screen is waiting for this mode's first figures, so that a rough record now beats a good one
// later.
static inline bool job_wants_rough_result(const Job *job) {
    return job->kind != JOB_BENCH && !job->previous;
}

// Gives each action once, and 0 otherwise.
long job_take_action(const Job *job);

// A line for the window's footer and for standard error.
void job_tell(const Job *job, bool bad, const char *format, ...) G_GNUC_PRINTF(3, 4);

// What a lesson keeps between its jobs.
void *job_start_lesson(const Lesson *lesson);
void job_stop_lesson(const Lesson *lesson, void *lesson_state);

// Measures once more. A failure comes back as the record's `problem`, and a cancelled job as NULL.
Record *job_run(const Job *job, void *lesson_state);

// A Progress for the command line: it writes to standard error if that is a terminal.
void progress_on_terminal(void *unused, const char *doing, double share);

// A thorough job for the lesson's first mode, which reports there.
Job job_on_terminal(const Setup *setup, const Lesson *lesson, const Settings *settings, Cancel *cancel);
