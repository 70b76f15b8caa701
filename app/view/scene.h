// Everything that one frame is drawn from, and the helpers that every lesson's view shares.
#pragma once

#include "app/control/state.h"
#include "app/measure/runner.h"
#include "ui/widgets/widgets.h"
#include "ui/window/window.h"

struct Scene {
    const Setup *setup;
    const State *state;
    const Board *board;

    const Lesson *lesson;
    int mode;
    const Settings *settings;
    const Record *rungs[MAX_MODES]; // NULL where there are no figures
    const Record *record;           // the chosen mode's

    const WindowStatus *window; // NULL when there is none
    const char *toast;
    bool toast_is_bad;
    bool as_slide; // with a caption in place of tabs and keys
};

Scene scene_of(const Setup *setup, const State *state, const Board *board);

// NaN when that mode has no such figure.
double scene_figure(const Scene *scene, int mode, const char *name);

// Why the chosen mode has no figures and will get none, or NULL.
const char *scene_obstacle(const Scene *scene);

Ink span_ink(SpanKind kind);

// Where there is nothing to show yet, or something to wait for, says so in `area` and returns true.
bool draw_why_empty(Canvas *canvas, Rect area, const Scene *scene, bool has_content);
