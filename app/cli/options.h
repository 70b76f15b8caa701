// The command line, checked. Everything wrong with it is found here, before any work starts.
#pragma once

#include "app/present/app.h"
#include "base/rows.h"

typedef enum {
    VERB_WINDOW,
    VERB_CLASSIFY,
    VERB_BENCH,
    VERB_SHOT,
    VERB_SLIDES,
    VERB_LIST,
    VERB_DOCTOR,
    VERBS
} Verb;

enum { NO_MODE = -1 };

typedef struct {
    Verb verb;
    bool help, version;
    char **paths; // what `classify` reads; ends with NULL

    // The lessons that the command is about. For `bench` and `list` there can be several.
    bool covers[MAX_LESSONS], lesson_named;
    State state; // a lesson's mode is NO_MODE unless --mode named one

    int device;
    RowFormat format;
    int width, height; // 0 when --size is not given
    const char *db, *inbox, *out_folder, *output, *keys, *record, *replay, *trace, *tour;
    GArray *steps; // of that tour, once it is opened
    bool variations, remake;
} Options;

// The options point into `argv`, and reorder it.
bool options_parse(int argc, char **argv, Options *options, Error *error);

// The state to start from on this machine: every mode is chosen.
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
