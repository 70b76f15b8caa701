// All that the user has chosen. Commands change it, and views read it.
#pragma once

#include "app/record/lesson.h"
#include "ui/theme.h"

typedef enum { OVERLAY_NONE, OVERLAY_MENU, OVERLAY_HELP } Overlay;

typedef enum { CODE_PANE_OFF, CODE_PANE_CHANGES, CODE_PANE_WHOLE, CODE_PANES } CodePane;

// While the class guesses, only this lesson's modes before `first_hidden` show their results.
typedef struct {
    bool on;
    int lesson, first_hidden;
} Guess;

// Each lesson remembers its own, so that the class can come back to it.
typedef struct {
    int mode;
    int knob; // the one that the arrow keys turn
    Settings settings;
} Choice;

typedef struct {
    bool on_user_view; // the user's own file is on screen, in place of the lesson
    bool on_card;      // likewise a slide that the tour wrote itself
    int lesson;
    Choice *choices; // one for each lesson
    bool paused;
    int step;       // steps taken since the pause
    double phase;   // of the animation, from 0 to 1; NaN until it has moved
    int first_step; // where it stands until then, from 1; 0 leaves that to the picture
    Theme theme;
    int zoom_steps;
    bool full_screen, timing, quit;
    bool blank;   // the screen is black
    bool clicker; // Left and Right walk the tour

    const char *panel; // its name; NULL for the main one
    CodePane code;
    int code_page; // it goes round, since only the pane knows how many there are
    bool counters; // they take the panel's place
    bool words;    // the glossary lies over the screen
    int words_page;
    Guess guess;
    const char *title;                  // the tour's own text, in place of the finding; or NULL
    bool bare;                          // an export has the main figure alone
    double timeline_from, timeline_cut; // the shares of a timeline that zooming hides on the left, and in all

    Overlay overlay;
    int menu_column, menu_row;
    Point menu_at; // NaN for the middle of the screen
} State;

// Every lesson is at its default knobs, on the mode that it opens on.
State state_new(bool has_gpu);
State state_copy(const State *state);
void state_clear(State *state);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(State, state_clear)

// The lesson's panel of that name, or the one that every lesson has for --against; else NULL.
const Panel *screen_panel(const Lesson *lesson, const char *name);

// The chosen panel if this lesson has one of that name, or else its main one. NULL for a lesson with none.
const Panel *state_panel(const State *state);

static inline const Lesson *state_lesson(const State *state) {
    return lesson_at(state->lesson);
}

static inline bool state_shows_lesson(const State *state) {
    return !state->on_user_view && !state->on_card;
}

// Whether neither the code nor the counters have taken the panel's place.
static inline bool state_shows_panel(const State *state) {
    return state->code == CODE_PANE_OFF && !state->counters;
}

bool state_hides_pictures(const State *state);

// Keeps what is at `along`, a share of the timeline's width, where it is.
static inline void state_zoom_timeline(State *state, double along, bool closer) {
    double shown = 1 - state->timeline_cut, next = fmin(1, fmax(1e-3, shown * (closer ? 0.75 : 1 / 0.75)));
    state->timeline_from = fmin(1 - next, fmax(0, state->timeline_from + along * (shown - next)));
    state->timeline_cut = 1 - next;
}

static inline double state_zoom(const State *state) {
    return 1 + 0.1 * state->zoom_steps;
}
