// The command line, checked. Everything wrong with it is found here, before any work starts.
#pragma once

#include "app/measure/devices.h"
#include "app/present/app.h"
#include "app/tracing/program_trace.h"
#include "base/rows.h"

typedef enum {
    VERB_WINDOW,
    VERB_OF_LESSON, // a lesson's own command
    VERB_BENCH,
    VERB_SHOT,
    VERB_SLIDES,
    VERB_LIST,
    VERB_DOCTOR,
    VERB_NEW,
    VERB_TRY,
    VERB_CHECK,
    VERB_TRACE,
    VERBS
} Verb;

enum { NO_MODE = -1 };

typedef struct {
    Verb verb;
    bool help, version;
    char **paths; // the words after a command that takes files, an exercise or a program; ends with NULL

    // The user's own file, which takes the screen. There is at most one.
    const char *kernel_file;
    ProgramTrace *program_trace; // of --replay, once it is read

    // The lessons that the command is about. For `bench` and `list` there can be several.
    bool *covers, lesson_named;
    const char *mode; // of --mode, until options_find_mode looks it up
    State state;      // a lesson's mode is NO_MODE unless --mode named one

    int device;
    RowFormat format;
    int width, height; // 0 when --size is not given
    const char *db, *model, *inbox, *out_folder, *output, *keys, *record, *replay, *against, *trace, *tour;
    GArray *steps; // of that tour, once it is opened
    bool variations, remake, has_settings, trust;
} Options;

// The options point into `argv`, and reorder it.
bool options_parse(int argc, char **argv, Options *options, Error *error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

// Of several lessons, it keeps those that have the mode. It comes late, since a recording can add modes.
bool options_find_mode(Options *options, Error *error);

// The state to start from on this machine: every mode is chosen. Clear it.
State options_state(const Options *options, const Setup *setup);

// NULL unless the tour is a user's file.
const char *options_tour_file(const Options *options);

// Whether -o names a folder for slides, and the name in it of that step's. Free the name.
bool options_write_a_folder(const Options *options);
char *options_slide_name(const Options *options, unsigned index);

// An app in that state, at the start of the tour if there is one.
App *options_app(const Options *options, const Setup *setup, Recording *seen);

// The names in --keys. Free them with g_strfreev.
char **options_keys(const Options *options);

// Free it.
char *options_help(void);
