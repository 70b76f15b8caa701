// One request to a lesson: measure this mode at these knobs.
#pragma once

#include "app/machine.h"
#include "app/measure/cancel.h"
#include "app/records/record.h"

typedef struct Shelf Shelf;

// What stays the same for a whole run of the program.
typedef struct {
    Machine machine;
    Shelf *shelf; // the photos
} Setup;

typedef enum {
    JOB_BENCH,     // take the time that good figures need
    JOB_SHOWN,     // it is on screen, and will be polled again and again
    JOB_BACKGROUND // another rung of the ladder on screen: be brief
} JobKind;

// `share` runs from 0 to 1. It may be called from several threads at once.
typedef void Progress(void *listener, const char *doing, double share);

typedef struct {
    const Setup *setup;
    const Lesson *lesson;
    int mode;
    Settings settings;
    JobKind kind;
    unsigned generation; // changes when earlier results stop counting
    Cancel *cancel;
    Progress *progress;
    void *listener;
} Job;

// Polls the lesson once. A failure comes back as the record's `problem`, and a cancelled job as NULL.
Record *job_run(const Job *job, void *lesson_state);

// A Progress for the command line: it writes to standard error if that is a terminal.
void progress_on_terminal(void *unused, const char *doing, double share);

// A thorough job for the lesson's first mode, which reports there.
Job job_on_terminal(const Setup *setup, const Lesson *lesson, const Settings *settings, Cancel *cancel);
