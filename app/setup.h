// What stays the same for a whole run of the program, and where each mode's figures therefore come from.
#pragma once

#include "app/machine.h"
#include "app/records/record.h"

typedef struct Shelf Shelf;
typedef struct Recording Recording;
typedef struct Mode Mode;

typedef struct {
    Machine machine;
    Shelf *shelf;         // the photos
    Recording *recording; // stands in for the modes that cannot run
    bool has_window;
    bool replaying; // under --replay, that is all of them
} Setup;

// Why the mode is not measured, or NULL when it is.
const char *setup_obstacle(const Setup *setup, const Mode *mode);

// The recording's nearest record where the mode is not measured; else NULL.
Record *setup_stand_in(const Setup *setup, const Lesson *lesson, int mode, const Settings *settings);
