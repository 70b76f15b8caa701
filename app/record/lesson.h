// The lesson table. Menus, help, `list`, `bench` and the tests all read it.
#pragma once

#include "app/measure/job.h"
#include "base/rect.h"

enum { MAX_LESSONS = 8, MAX_MODES = 16, TITLE_SIZE = 160, TIMELINE_STEPS = 40 };

typedef struct Canvas Canvas;
typedef struct Scene Scene;

// One rung of a ladder.
struct Mode {
    const char *name;
    const char *label;     // on the ladder
    const char *summary;   // what it changes
    const char *group;     // rungs of one group are timed alike; may be NULL
    int gpus;              // how many it needs
    unsigned unused_knobs; // a bit for each knob that changes nothing in it

    bool restless; // while it runs, the window redraws without pause
    bool faults;   // it makes a real illegal access, so it runs only when the user allows that

    // Optional. What else keeps it from running on this machine, or NULL.
    const char *(*why_unavailable)(const Machine *machine);
};

struct Lesson {
    const char *name, *label;
    char key;
    const Mode *modes;
    int mode_count;
    int first_mode; // what the lesson opens on
    int first_mode_no_gpu;
    const Knob *knobs;
    int knob_count;
    const char *ladder_heading;
    const char *ladder_rate;          // the figure on the ladder, where it is not median_ms
    const char *const *bench_figures; // what `bench` adds to its JSON for this lesson; ends with NULL

    const char *const *variations; // knobs at which the shipped recording has it too; ends with NULL
    int steps;                     // in one sweep of its animation; 0 where it has none
    bool streams; // it runs on without a rest, and its CPU mode serves the pictures beside a recording

    bool measures_once;     // running it again would tell nothing new
    unsigned live_knobs;    // a bit for each knob that turns freely beside a recording
    const char *other_view; // what V shows, or NULL

    // These three run on the measuring thread. `start` cannot fail: what can, waits for `poll`.
    void *(*start)(void);
    // Measures the job's mode once more into `record`. False when it failed, or was cancelled.
    bool (*poll)(void *state, const Job *job, Record *record, Error *error);
    void (*stop)(void *state);

    // These draw from records alone, and never call CUDA.
    void (*draw)(Canvas *canvas, Rect area, const Scene *scene);
    void (*title)(const Scene *scene, char title[TITLE_SIZE]);

    // Optional. What D does.
    bool (*pick_deadline)(const Scene *scene, Settings *settings, Error *error);

    // Optional. What E asks of the next poll.
    bool (*pick_addition)(const Scene *scene, long *action, Error *error);

    // Optional. What sets this knob in the user's stead, or NULL when it turns.
    const char *(*knob_fixed_by)(const Setup *setup, int knob);
};

int lesson_count(void);
const Lesson *lesson_at(int index);

// Apart by commas. Free it.
char *lesson_names(void);

// These give -1 for a name that is not there.
int lesson_index(const char *name);
int lesson_mode_index(const Lesson *lesson, const char *name);
int lesson_knob_index(const Lesson *lesson, const char *name);

Settings lesson_defaults(const Lesson *lesson);
int lesson_first_mode(const Lesson *lesson, const Machine *machine);
json_t *lesson_settings_json(const Lesson *lesson, const Settings *settings);
const char *lesson_knob_fixed_by(const Lesson *lesson, const Setup *setup, int knob);

// Sets knobs from words such as "n=2^20 work=64".
bool lesson_apply(const Lesson *lesson, const char *words, Settings *settings, Error *error);

static inline bool mode_uses_knob(const Mode *mode, int knob) {
    return !(mode->unused_knobs & 1u << knob);
}

// Whether a recording of the mode holds only for its own value of the knob.
static inline bool knob_is_recorded(const Lesson *lesson, int mode, int knob) {
    return mode_uses_knob(&lesson->modes[mode], knob) && !(lesson->live_knobs & 1u << knob);
}

// Why the mode cannot run on this machine, or NULL when it can.
const char *mode_why_unavailable(const Mode *mode, const Machine *machine);

// The processor that does its work.
const char *mode_device(const Mode *mode, const Machine *machine);
