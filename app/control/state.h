// All that the user has chosen. Commands change it, and views read it.
#pragma once

#include "app/lesson.h"
#include "ui/theme.h"

// Where an animation stands in a still picture.
#define STILL_PHASE 0.5

typedef enum { OVERLAY_NONE, OVERLAY_MENU, OVERLAY_HELP } Overlay;

// Each lesson remembers its own, so that the class can come back to it.
typedef struct {
    int mode;
    int knob; // the one that the arrow keys turn
    Settings settings;
} Choice;

typedef struct {
    int lesson;
    Choice choices[MAX_LESSONS];
    bool paused;
    int step;     // steps taken since the pause
    double phase; // of the animation, from 0 to 1
    Theme theme;
    int zoom_steps;
    bool full_screen, timing, other_view, quit;

    Overlay overlay;
    int menu_column, menu_row;
    Point menu_at; // NaN for the middle of the screen
} State;

static inline const Lesson *state_lesson(const State *state) {
    return lesson_at(state->lesson);
}

static inline double state_zoom(const State *state) {
    return 1 + 0.1 * state->zoom_steps;
}
