// The lesson table. Menus, help, `list`, `bench` and the tests all read it.
#pragma once

#include "app/measure/job.h"
#include "ui/rect.h"

enum { MAX_LESSONS = 8, MAX_MODES = 16, TITLE_SIZE = 160 };

typedef struct Canvas Canvas;
typedef struct Scene Scene;

// One rung of a ladder.
typedef struct {
    const char *name;
    const char *label;   // on the ladder
    const char *group;   // rungs of one group are timed alike; may be NULL
    const char *summary; // what it changes
    int gpus;            // how many it needs
} Mode;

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

    // These three run on the measuring thread. `start` cannot fail: what can, waits for `poll`.
    void *(*start)(void);
    // Measures the job's mode once more into `record`. False when it failed, or was cancelled.
    bool (*poll)(void *state, const Job *job, Record *record, Fault *fault);
    void (*stop)(void *state);

    // These draw from records alone, and never call CUDA.
    void (*draw)(Canvas *canvas, Rect area, const Scene *scene);
    void (*title)(const Scene *scene, char title[TITLE_SIZE]);

    // Optional. What sets this knob in the user's stead, or NULL when it turns.
    const char *(*knob_fixed_by)(const Setup *setup, int knob);
};

int lesson_count(void);
const Lesson *lesson_at(int index);

// These give -1 for a name that is not there.
int lesson_index(const char *name);
int lesson_mode_index(const Lesson *lesson, const char *name);
int lesson_knob_index(const Lesson *lesson, const char *name);

Settings lesson_defaults(const Lesson *lesson);
int lesson_first_mode(const Lesson *lesson, const Machine *machine);
json_t *lesson_settings_json(const Lesson *lesson, const Settings *settings);
const char *lesson_knob_fixed_by(const Lesson *lesson, const Setup *setup, int knob);

// Why the mode cannot run on this machine, or NULL when it can.
const char *mode_obstacle(const Mode *mode, const Machine *machine);

// The processor that does its work.
const char *mode_device(const Mode *mode, const Machine *machine);
