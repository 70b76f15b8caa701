// What a lesson is. Each one registers itself, and menus, help, `list`, `bench` and the tests all follow from
// that.
#pragma once

#include "app/record/machine.h"
#include "app/record/record.h"
#include "base/rect.h"
#include "base/rows.h"

enum { TITLE_SIZE = 160, SENTENCE_SIZE = 320, TIMELINE_STEPS = 40 };

// A lesson only points at these. Higher floors define them.
typedef struct Canvas Canvas;
typedef struct Counter Counter;
typedef struct Experiment Experiment;
typedef struct Job Job;
typedef struct Scene Scene;
typedef struct Setup Setup;

// The steps of a picture. The window plays them, and [ and ] walk them.
typedef struct {
    int count;   // 0 where nothing moves
    int still;   // the one that shows the rung's point, which an export draws
    bool glides; // it also moves between two steps, and tells canvas_animates where
    bool waits;  // it never goes on by itself
} Steps;

// A panel draws records into a rectangle. It never measures, and knows no key.
typedef struct {
    const char *name;
    void (*draw)(Canvas *canvas, Rect area, const Scene *scene);

    // All of these are optional. The title and the sentence replace the lesson's.
    Steps (*steps)(const Scene *scene);
    void (*title)(const Scene *scene, char title[TITLE_SIZE]);
    void (*sentence)(const Scene *scene, char sentence[SENTENCE_SIZE]);
    bool shows_pictures; // the lesson's live pictures, as its main panel does
    bool is_costly;      // the lesson works out what it shows only while it is on screen
} Panel;

// An entry of a glossary.
typedef struct {
    const char *term, *meaning;
    const char *pattern; // optional: a regular expression for other forms than the term and its plural
} Word;

// What a lesson's own key asks for.
typedef struct {
    Settings settings;   // they start as they are
    long action;         // for the lesson's next poll, or 0
    const char *message; // for the footer, or NULL
} KeyEffect;

// A key either shows a panel, or calls `press`.
typedef struct {
    const char *key, *shown, *help; // as xdotool spells it, as help writes it, and what it does
    const char *menu_label;         // may be NULL

    const char *panel; // its name is then a word in tours too
    const char *hint;  // what the footer calls that panel

    bool (*press)(const Scene *scene, KeyEffect *effect, Error *error);
    const char *elsewhere; // what it says in another lesson
} LessonKey;

// A command of the lesson's own, which takes files: `petalscope NAME FILE...`.
typedef struct {
    const char *name, *usage, *help;
    const char *needs; // what it asks for when it is given nothing
    int (*run)(const Setup *setup, int mode, const Settings *settings, char **paths, RowFormat format);
} LessonCommand;

// A row of `doctor`: something that the lesson needs, besides a GPU.
typedef struct {
    const char *name, *missing, *remedy;
    const char *mode;                                 // one that can run only where the requirement is met
    const char *(*why_unmet)(const Machine *machine); // or else this says; NULL when it is met
} Requirement;

// Lists end with an entry of zeros. Only the name, the label, the place and a way to measure are required.
struct Lesson {
    const char *name; // of its two folders
    const char *label;
    int place; // among the lessons. The first ten have the keys 1 to 9 and 0

    const Knob *knobs;
    int knob_count;
    const char *size_knob;         // the one that captions give and that shrinks, where that is not `n`
    unsigned live_knobs;           // a bit for each knob that turns freely beside a recording
    const char *const *variations; // knob values at which the shipped recording has it too

    const char *first_mode, *first_mode_no_gpu; // what it opens on; the first rung by default
    const char *opening_knobs;     // what a bare window and a bare `slides` open on, such as "work=64"
    const char *runner_knobs;      // a size at which the CPU runner counts, where the GPU's counters are shut
    const char *const *test_knobs; // at each of these, `make test` runs every GPU rung on the CPU runner
    const char *const *rung_keys;  // further keys of its rungs' heads: "key", or "key: a value|another"

    // What else keeps a mode from running on this machine, or NULL.
    const char *(*why_unavailable)(const Mode *mode, const Machine *machine);

    // Why the screen shows the recording of a mode that can run here, or NULL. `bench` still runs it.
    const char *(*why_recording_is_better)(const Mode *mode, const Machine *machine);

    // Most lessons give the driver an experiment. The others measure by their own means, on the measuring
    // thread.
    const Experiment *experiment;
    void *(*start)(void);
    bool (*poll)(void *state, const Job *job, Record *record,
                 Error *error); // false if it failed or was cancelled
    void (*stop)(void *state);
    bool streams;       // it runs on without a rest, and its CPU mode serves the pictures beside a recording
    bool measures_once; // running it again would tell nothing new

    // Adds what a record from an old file lacks, and this build can work out.
    void (*complete_old_record)(Record *record);

    const Panel *panels; // the first is the main one
    void (*title)(const Scene *scene, char title[TITLE_SIZE]);

    // The line under the title. It starts as the rung's `why:`, and this may change it.
    void (*sentence)(const Scene *scene, char sentence[SENTENCE_SIZE]);
    const Word *words; // besides the common glossary
    const char *ladder_heading;
    ShortText (*ladder_words)(const Record *record); // in place of a figure and its bar
    const Figure *ladder_rate; // the figure on the ladder, where it is a rate: higher is better
    const Figure *ladder_time; // or another time than median_ms, which all the rungs have on one clock
    // Optional. Whether a rung's bar is left out while that one is chosen, since it would dwarf the others.
    bool (*dwarfs)(const Mode *mode, const Mode *chosen);
    const Figure *const *bench_figures; // what `bench` adds to its JSON

    const Counter *counters; // besides the common ones
    const LessonKey *keys;
    const LessonCommand *command;
    const Requirement *requirements;

    // What it keeps for the whole run of the program. setup_data_of gives it back.
    void *(*open)(const Setup *setup, Error *error);
    void (*close)(void *data);

    // What sets this knob in the user's stead, or NULL when it turns.
    const char *(*knob_fixed_by)(const Setup *setup, int knob);

    // Registering fills these in, from the files of its rungs.
    Mode *modes;
    int mode_count;
};

// Runs before main. A mistake in a rung's head ends the program there, with the file and the cause.
#define REGISTER_LESSON(lesson)                                        \
    __attribute__((constructor)) static void register_##lesson(void) { \
        lesson_register(&(lesson));                                    \
    }
void lesson_register(Lesson *lesson);

// Puts a rung that only a recording knows in its place on the ladder. That renumbers the modes after it.
bool lesson_add_recorded_mode(int lesson, const char *name, json_t *head, Error *error);

int lesson_count(void);
const Lesson *lesson_at(int index);

// Apart by commas. Free it.
char *lesson_names(void);

// These give -1 for a name that is not there.
int lesson_index(const char *name);
int lesson_mode_index(const Lesson *lesson, const char *name);
int lesson_knob_index(const Lesson *lesson, const char *name);

static inline const char *lesson_size_knob(const Lesson *lesson) {
    return lesson->size_knob ? lesson->size_knob : "n";
}

// A digit, or "" for a lesson that has no key.
ShortText lesson_key(const Lesson *lesson);

// The keys that lessons have added, all in one list. NULL after the last. `owner` may be NULL.
const LessonKey *lesson_key_at(int index, const Lesson **owner);

// The name of a panel that has a key of its own, if this is one; else NULL.
const char *lesson_keyed_panel(const char *name);

Settings lesson_defaults(const Lesson *lesson);
Settings lesson_opening_settings(const Lesson *lesson);

static inline const Figure *lesson_ladder_figure(const Lesson *lesson) {
    return lesson->ladder_rate   ? lesson->ladder_rate
           : lesson->ladder_time ? lesson->ladder_time
                                 : figure_median_ms;
}

// NULL where it has no panel of that name.
const Panel *lesson_panel(const Lesson *lesson, const char *name);

// Apart by commas. Free it.
char *lesson_panel_names(const Lesson *lesson);

int lesson_first_mode(const Lesson *lesson, bool has_gpu);
json_t *lesson_settings_json(const Lesson *lesson, const Settings *settings);
const char *lesson_knob_fixed_by(const Lesson *lesson, const Setup *setup, int knob);

// The mode that this one is compared with: the `rival:` of its file, or else the rung before. -1 for none.
int lesson_rival(const Lesson *lesson, int mode);

// Sets knobs from words such as "n=2^20 work=64".
bool lesson_apply(const Lesson *lesson, const char *words, Settings *settings, Error *error);

// Whether a recording of the mode holds only for its own value of the knob.
static inline bool knob_is_recorded(const Lesson *lesson, int mode, int knob) {
    return mode_uses_knob(&lesson->modes[mode], knob) && !(lesson->live_knobs & 1u << knob);
}

// Why the mode cannot run on this machine, or NULL when it can.
const char *mode_why_unavailable(const Lesson *lesson, int mode, const Machine *machine);

// The processor that does its work.
const char *mode_device(const Mode *mode, const Machine *machine);
