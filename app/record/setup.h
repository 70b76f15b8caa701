// What a run of the program has to work with, and where each mode's figures therefore come from. Only the
// machine can change, when its GPU fails, so the window and the measuring thread each keep a copy.
#pragma once

#include "app/record/machine.h"
#include "app/record/record.h"

typedef struct PhotoLibrary PhotoLibrary;
typedef struct Inbox Inbox;
typedef struct Recording Recording;
typedef struct Mode Mode;

typedef struct {
    Machine machine;
    PhotoLibrary *library; // the photos
    Inbox *inbox;          // may be NULL
    Recording *recording;  // stands in for the modes that cannot run
    bool has_window;
    bool replaying; // under --replay, that is all of them
} Setup;

// Why the mode is not measured, or NULL when it is.
const char *setup_why_unavailable(const Setup *setup, const Mode *mode);

// The recording's nearest record where the mode is not measured; else NULL.
Record *setup_stand_in(const Setup *setup, const Lesson *lesson, int mode, const Settings *settings);
