// Tours: plain text, a step a line, as docs/formats.md describes.
#pragma once

#include "app/screen/state.h"
#include "app/tracing/program_trace.h"

typedef enum { STEP_LESSON, STEP_TITLE, STEP_TEXT, STEP_PICTURE, STEP_TRY, STEP_REPLAY, STEP_KINDS } StepKind;

// The word that starts each kind of line. A lesson's line starts with that lesson's name instead.
extern const char *const step_keywords[STEP_KINDS];

typedef struct {
    StepKind kind;
    int line;
    char *title; // or NULL
    char *note;  // what to say, or NULL. It is never drawn

    // A lesson's screen. `panel`, `picture_step` and the zoom also hold the UserPlace of try and replay.
    int lesson, mode;
    Settings settings;
    CodePane code;
    bool timing, guess;
    int first_hidden; // while the class guesses
    int baseline;     // a mode, or -1
    Settings baseline_settings;
    const char *panel; // NULL for the main one
    int code_page;     // of the words if they are open, or else of the code; from 0
    bool counters, words;
    int picture_step;                   // from 1; 0 lets the picture play
    double timeline_from, timeline_cut; // as in the State

    char **lines; // of a title or a text, after the first

    // Of a picture, a kernel or a trace. Opening the tour fills in all but the first.
    char *typed_path, *path;
    Picture *picture;
    ProgramTrace *trace;
} TourStep;

// A tour is an array of TourStep, which owns what they point to.
GArray *tour_new(void);

static inline TourStep *tour_step_at(const GArray *tour, int index) {
    return &g_array_index(tour, TourStep, index);
}

// read.c. It opens no file that the steps name. An error starts with the line's number, and so does each text
// that is added to `warnings`, which may be NULL.
GArray *tour_parse(const char *bytes, size_t length, GPtrArray *warnings, Error *error);

// open.c. A file, or else a shipped tour of that name, with the pictures and traces that it names. The error
// names it.
GArray *tour_open(const char *name, Error *error);
GArray *tour_of_every_mode(void);

// Apart by commas, in the order of the course. Free it.
char *shipped_tour_names(void);

// write.c. One line, without its ending and its note.
void tour_write_step(GString *text, const TourStep *step);

// The file is made if it is not there.
bool tour_append(const char *path, const TourStep *step, Error *error);

// Such as "memory-copy" or "tour-title". Free it.
char *tour_step_name(const TourStep *step);
