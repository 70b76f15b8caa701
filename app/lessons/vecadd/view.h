// What the files of vector add's screen share.
#pragma once

#include "app/lessons/vecadd/vecadd.h"
#include "app/screen/tiles.h"

enum { HEADING_HEIGHT = 42, HEADING_SIZE = 30 };

// A playhead reaches the end after this much of its round, and rests there.
#define PLAYING_SHARE 0.9

// view.c
void vecadd_draw(Canvas *canvas, Rect area, const Scene *scene);
Steps vecadd_steps(const Scene *scene);

// The rung that the chosen one improves on, or -1 for the first of its kind.
int vecadd_rival(const Scene *scene);

// The run that is drawn above the chosen one: a pinned baseline of its kind, or else its rival. May be NULL.
const Record *vecadd_compared_run(const Scene *scene);

// The two runs share one clock, which stops at the end of the longer.
double vecadd_clock_ms(const Scene *scene);

// Cuts the run's name off the left of `row`.
void draw_run_name(Canvas *canvas, Rect *row, const Scene *scene, const Record *run);

// That clock's time at a phase of the animation, and at one of its steps.
double vecadd_playhead_ms(const Scene *scene, double phase);
double vecadd_step_ms(const Scene *scene, int step);

Ink place_ink(Place place);

// titles.c
void vecadd_title(const Scene *scene, char title[TITLE_SIZE]);
void vecadd_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// paged_run.c. One stage of a run in managed memory. Its time is the median of untraced runs, and its counts
// are the traced run's: NaN where that saw no paging, or lost some.
typedef struct {
    double start_ms, ms; // on the ladder's clock, which starts when the fill ends
    double faults, moves, bytes;
    bool faults_on_cpu;
    bool crosses, on_demand; // what the rung's code means to happen
} PagedStage;

PagedStage paged_stage(const Record *record, VecaddStage stage);

// The stage under way at that time, or VECADD_STAGES once the run is over.
VecaddStage paged_stage_at(const Record *record, double ms);

// Whether the counts are there and the pages are the traced run's. If not, the pages are schematic.
bool paging_is_traced(const Record *record);
void paged_places_at(const Record *record, double ms, Place places[ALL_PAGE_CELLS]);

// paging_picture.c
void draw_paging(Canvas *canvas, Rect box, const Scene *scene);
int paging_still(const Scene *scene);

// memories.c. The two memories and the link between them, at one time.
void draw_memories(Canvas *canvas, Rect box, const Record *record, double ms);

// close_up.c
void draw_close_up(Canvas *canvas, Rect box, const Record *record);

// engines.c. What a run with copies gave each of the GPU's engines to do, stretched to the median time.
typedef enum { ENGINE_UP, ENGINE_CORES, ENGINE_DOWN, ENGINES } Engine;

typedef struct {
    double start_ms, end_ms;
    const char *name; // of its span, such as "a" or "add"
    int chunk;        // from 1; 0 where the arrays are whole
} Task;

// In order of time, and none overlaps another. Free it.
GArray *engine_tasks(const Record *record, Engine engine);

// NULL where the engine is idle.
const Task *task_at(const GArray *tasks, double ms);

double engine_busy_share(const Record *record, Engine engine);

// How much of one engine's work ran while another engine was busy.
double engine_hidden_share(const Record *record, Engine engine);

// Whether the kernels take long enough for their overlap to matter.
bool kernels_matter(const Record *record);

// engines_picture.c
void draw_engines(Canvas *canvas, Rect box, const Scene *scene);
int engines_still(const Scene *scene);

// timeline_panel.c
void draw_timeline_panel(Canvas *canvas, Rect area, const Scene *scene);
Steps timeline_panel_steps(const Scene *scene);
void timeline_panel_title(const Scene *scene, char title[TITLE_SIZE]);
void timeline_panel_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
