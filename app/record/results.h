// What has been measured for the lesson and the knobs on screen. The measuring thread fills it, and the
// screen draws a copy.
#pragma once

#include "app/record/lesson.h"

typedef struct {
    Record **rungs; // read them with results_rung
    int rung_count;
    Record *latest; // the last that ran on screen in this lesson, even at other knobs
    char doing[96]; // slow work under way, or ""
    double progress;
    bool restless;   // the mode being measured wants the window to redraw without pause
    Machine machine; // without its GPU, once that has failed
    char news[600];
    bool news_is_bad;
    unsigned news_count;
} Results;

// NULL where there is nothing yet.
Record *results_rung(const Results *results, int mode);

// Takes a reference. The record may be NULL.
void results_set_rung(Results *results, int mode, Record *record);

Results results_copy(const Results *results);

// Lets go of all its records.
void results_clear(Results *results);
