// Everything that one frame is drawn from, and the helpers that every lesson's view shares.
#pragma once

#include "app/record/results.h"
#include "app/record/setup.h"
#include "app/screen/state.h"
#include "app/screen/user_view.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"
#include "ui/window/window.h"

// A slide that a tour writes itself.
typedef struct {
    const char *title;
    const char *const *lines; // ends with NULL; may be NULL
    Picture *picture;         // may be NULL; the title is then its caption
    bool opens;               // a title slide, whose lines are no list
} Card;

struct Scene {
    const Setup *setup;
    const State *state;
    const Results *results;

    const Lesson *lesson;
    int mode;
    Settings settings;            // beside a recording, the nearest that it has
    const Record **rungs;         // one for each mode; NULL where there are no figures
    const Record *record;         // the chosen mode's
    const Record *source;         // the same, even while it is hidden
    const Record *baseline;       // NULL unless one is pinned
    const Record *recorded_on[2]; // a recorded rung from a CPU, and one from a GPU; each may be NULL

    int first_hidden; // modes from here on have no figures while the class guesses
    bool hidden;      // the chosen mode is one of them

    const UserView *user_view;  // NULL when there is none; the state says whether it is on screen
    Card card;                  // empty unless the state is on one
    const WindowStatus *window; // NULL when there is none
    const char *toast;
    bool toast_is_bad;
    bool has_tour;
    bool as_slide; // with a caption in place of the keys
};

static inline Ink scene_message_ink(const Scene *scene) {
    return *scene->toast && scene->toast_is_bad ? INK_BAD : INK_ACCENT;
}

Scene scene_of(const Setup *setup, const State *state, const Results *results);
void scene_clear(Scene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

static inline const Mode *scene_mode(const Scene *scene) {
    return &scene->lesson->modes[scene->mode];
}

// The number of the rung of that name, or -1.
static inline int scene_mode_named(const Scene *scene, const char *name) {
    return lesson_mode_index(scene->lesson, name);
}

// Another mode's record from where the chosen one's came, live or recorded, so that no ratio mixes two
// machines. NULL where there is none at these knobs, and for a mode of -1.
const Record *scene_peer(const Scene *scene, int mode);

// The record of the rung that the chosen one is compared with, from the same machine; or NULL.
const Record *scene_rival_record(const Scene *scene);

// Where a mode's sweep comes from: its peer; or beside a live record, the recording at any n.
const Record *scene_sweep_record(const Scene *scene, int mode);

// That sweep's column as a curve, bold for the chosen mode. `label` must outlive it; it marks a recorded
// curve beside a live record.
Curve sweep_curve(const Scene *scene, int mode, int column, ShortText *label);

// steps.c. For a panel whose playhead runs along a timeline.
Steps timeline_steps(const Scene *scene);

// Those of the panel on screen. The second gives the timing overlay's instead, while that is open.
Steps scene_panel_steps(const Scene *scene);
Steps scene_steps(const Scene *scene);

// How far that animation is, from 0 to just under 1. The second reaches 1 early, and rests there for a
// moment.
double scene_phase(const Scene *scene);
double scene_progress(const Scene *scene);

// Steps go round, so that -1 is the last.
double phase_of_step(Steps steps, int step);
int step_at_phase(Steps steps, double phase);

// The step that the panel should draw, from 0.
int scene_step(const Scene *scene);

// Cuts "step 2 of 3" off the right of `row`, with a note such as "schematic" unless that is NULL.
void draw_step_label(Canvas *canvas, Rect *row, const Scene *scene, const char *note);

// "NVIDIA H100 80GB HBM3" is "NVIDIA H100" to a class.
ShortText device_in_brief(const char *name);

// Why the chosen mode has no figures and will get none, or NULL.
const char *scene_why_unavailable(const Scene *scene);

Ink span_ink(SpanKind kind);

// Where there is nothing to show yet, or something to wait for, says so in `area` and returns true.
bool draw_why_empty(Canvas *canvas, Rect area, const Scene *scene, bool has_content);
