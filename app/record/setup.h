// What a run of the program has to work with, and where each mode's figures therefore come from. Only the
// machine can change, when its GPU fails, so the window and the measuring thread each keep a copy.
#pragma once

#include "app/record/recording.h"

typedef struct Inbox Inbox;

struct Setup {
    Machine machine;
    const char *photo_folder; // of --db, or NULL
    const char *inbox_folder;
    Inbox *inbox;         // may be NULL
    Recording *recording; // stands in for the modes that cannot run
    Recording *against;   // of --against, or NULL
    bool has_window;
    bool replaying; // under --replay, that is all of them
    void **lesson_data;
};

// Lets each lesson open what it keeps for the whole run. Close them even if that fails.
bool setup_open_lessons(Setup *setup, Error *error);
void setup_close_lessons(Setup *setup);
void *setup_data_of(const Setup *setup, const Lesson *lesson);

// Why the mode is not measured, or NULL when it is.
const char *setup_why_unavailable(const Setup *setup, const Lesson *lesson, int mode);

// The recording's nearest record where the mode is not measured; else NULL.
Record *setup_stand_in(const Setup *setup, const Lesson *lesson, int mode, const Settings *settings);
