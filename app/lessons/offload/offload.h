// Lesson 5: is the GPU worth it?
#pragma once

#include "app/lessons/offload/figures.h"
#include "app/measure/driver.h"
#include "app/screen/tiles.h"
#include "kernels/offload/problem/work.h"

extern Lesson offload_lesson;

// Its sweep has a row for each size: its elements, then each cost in milliseconds.
enum { OFFLOAD_POINTS = 12, OFFLOAD_SMALLEST = 32, OFFLOAD_LARGEST = 1 << 26, FIRST_COST_COLUMN = 1 };

// Enough arithmetic for each byte that a whole trip to the GPU pays. The shipped recording has this case.
#define OFFLOAD_WINNING_KNOBS "op=waves passes=16"

static inline bool rung_keeps(const Scene *scene, const char *what) {
    return mode_has(scene_mode(scene), "keeps", what);
}

static inline bool rung_has_threads(const Mode *mode) {
    return mode_has(mode, "adapter", "threads");
}

// Another rung's record, from the same machine as the chosen one's; or NULL.
static inline const Record *peer_named(const Scene *scene, const char *mode) {
    return scene_peer(scene, scene_mode_named(scene, mode));
}

// experiment.c
extern const Experiment offload_experiment;

// costs.c

// How a record's time divides. Medians do not quite add up, so these are shares of their own sum.
typedef struct {
    double whole_ms;
    double share[COSTS]; // from COST_MALLOC on
} Costs;

// All the shares are 0 where the record, which may be NULL, has no such parts.
Costs costs_of(const Record *record);

// A row of the sweep. At the record's own size it is the record's own figures, as on the ladder.
Costs costs_in_row(const Record *record, int row);

extern const Ink cost_inks[COSTS];
extern const char *const cost_names[COSTS];

// The time against the size. It passes through the record's own median.
Curve time_curve(const Record *record);

// The size from which the first curve stays faster than the second, between the measured sizes on a log-log
// line. It is 0 if the first always is, infinite if it is not clearly so at the end, and NaN without figures.
double offload_crossover(const Curve *challenger, const Curve *holder);

// view.c
void offload_draw(Canvas *canvas, Rect area, const Scene *scene);
Steps offload_steps(const Scene *scene);

// findings.c
void offload_title(const Scene *scene, char title[TITLE_SIZE]);
void offload_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// chart_view.c. The first shows the chosen rung among those that it is held against, and the second more.
void draw_crossover_chart(Canvas *canvas, Rect box, const Scene *scene);
void offload_draw_chart(Canvas *canvas, Rect area, const Scene *scene);

// cores_view.c, trip_view.c, pool_view.c and resident_view.c have the picture of each rung's idea.
void draw_cores(Canvas *canvas, Rect box, const Scene *scene);
Steps cores_steps(const Scene *scene);
void draw_trip(Canvas *canvas, Rect box, const Scene *scene);
Steps trip_steps(const Scene *scene);
void draw_pool(Canvas *canvas, Rect box, const Scene *scene);
void draw_resident(Canvas *canvas, Rect box, const Scene *scene);

// Those last two show this many jobs, one after another.
enum { JOBS_SHOWN = 3 };

// costs_view.c
void offload_draw_costs(Canvas *canvas, Rect area, const Scene *scene);
void offload_costs_title(const Scene *scene, char title[TITLE_SIZE]);
void offload_costs_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
