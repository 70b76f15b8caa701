// A screen about the user's own file: their kernel under `try`, or their program's trace. It takes a lesson's
// place in the frame, and the lessons stay a key away.
#pragma once

#include "app/record/lesson.h"
#include "ui/canvas.h"

typedef struct UserView UserView;

// What a key or a click asks of it. The argument is -1 or 1 unless it says otherwise.
typedef enum {
    USER_CHOOSE,   // a row of its ladder, by number
    USER_PICK,     // something in its main panel, by the number that it gave to TARGET_KNOB
    USER_MOVE,     // Up and Down
    USER_TURN,     // Left and Right
    USER_STEP,     // [ and ]
    USER_PAGE,     // Page Up and Page Down
    USER_PANEL,    // Z
    USER_CODE,     // C
    USER_COUNTERS, // K
    USER_RESET,    // R
    USER_CLOSE,    // Esc
} UserAction;

typedef struct {
    char place[TITLE_SIZE], badge[TITLE_SIZE];
    Ink badge_ink;
    char title[TITLE_SIZE], sentence[SENTENCE_SIZE];
    char status[64];           // for the window's title
    const char *lesson, *mode; // the rung that teaches this finding; both may be NULL
} UserHeading;

typedef struct {
    const char *key, *hint, *help; // a key with no hint is left out of the footer
} UserKey;

// Under --clicker the bare arrows walk the tour, so a view's own need Shift.
static inline const char *user_key_shown(const UserKey *key, bool clicker) {
    return clicker && g_str_equal(key->key, "←→") ? "Shift+←→" : key->key;
}

// What a tour keeps of a view. Whatever is 0 is as the view opens.
typedef struct {
    const char *panel;
    int row; // of its ladder, from 1
    // The shares of its timeline that are zoomed out of sight: on the left, and in all.
    double hidden_left, hidden;
} UserPlace;

// Each kind of view starts with one of these.
struct UserView {
    const char *name;    // "try" or "trace"
    const UserKey *keys; // ends with an entry of zeros, as do the words
    const Word *words;
    int slides; // `slides` draws this many rows of its ladder

    void (*heading)(const UserView *view, UserHeading *heading);
    void (*draw_ladder)(Canvas *canvas, Rect box, const UserView *view);
    void (*draw_main)(Canvas *canvas, Rect area, const UserView *view);
    GBytes *(*csv)(const UserView *view);

    UserPlace (*place)(const UserView *view);
    void (*go)(UserView *view, UserPlace place);

    void (*act)(UserView *view, UserAction action, int argument);
    void (*wheel)(UserView *view, double along, bool up); // `along` its TARGET_TIMELINE, from 0 to 1; or NaN

    // Optional, for a view that works in the background. The first takes in what is new, and says if there
    // was any.
    bool (*refresh)(UserView *view);
    bool (*settled)(const UserView *view);

    void (*close)(UserView *view);
};
