// Tours: plain text, a step a line, as docs/formats.md describes.
#pragma once

#include "app/screen/state.h"

typedef struct {
    int lesson, mode;
    Settings settings;
    CodePane code;
    bool timing, guess;
    int baseline;      // a mode, or -1
    char *title;       // or NULL
    const char *panel; // NULL for the main one
    int code_page;     // of the words if they are open, or else of the code; from 0
    bool counters, words;
    int picture_step; // from 1; 0 lets the picture play
} TourStep;

// Arrays of TourStep, which own the titles. An error starts with the line's number, and so does each text
// that is added to `warnings`, which may be NULL.
GArray *tour_parse(const char *bytes, size_t length, GPtrArray *warnings, Error *error);

// A file, or else a shipped tour of that name. The error names it.
GArray *tour_open(const char *name, Error *error);
GArray *tour_of_every_mode(void);

// One line, without its ending.
void tour_write_step(GString *text, const TourStep *step);

// The file is made if it is not there.
bool tour_append(const char *path, const TourStep *step, Error *error);
