// Runs another program, which may crash or hang, and leaves none of its processes behind.
#pragma once

#include <glib.h>

#include "base/cancel.h"
#include "base/error.h"

typedef struct {
    const char *const *words;    // ends with NULL; the first is looked for on the PATH
    const char *const *settings; // NAME=value, added to its environment; ends with NULL, or is NULL
    double patience_s;           // for how long it may print nothing; PETALSCOPE_PATIENCE overrides it
    Cancel *cancel;

    // All of these are optional.
    const char *folder;           // in which it starts
    const char *const *inherited; // the only variables of ours that it gets; ends with NULL
    bool output_is_no_progress;   // then the patience is for its whole run
} Child;

enum { BY_SIGNAL = 128 }; // as a shell reports it

// False when it could not start, hung or was cancelled. `output` gets what it printed on both streams, and
// `status` its exit status, or BY_SIGNAL plus the signal that ended it.
bool child_run(Child child, GString *output, int *status, Error *error);

// The steps of that, for a program that is watched in another way. It reads `input`, and prints to `output`;
// -1 gives it nothing to read, and our own streams to print to.
bool child_start(Child child, int input, int output, GPid *pid, Error *error);
bool child_within_patience(double patience_s, double heard_ms, Error *error);
bool child_end(GPid pid, int *status, Error *error);

// The path of one of petalscope's helper programs, or NULL where it was not built. Free it.
// They are beside the program, in ../libexec/petalscope from there, or in PETALSCOPE_HELPERS.
char *helper_path(const char *name);
