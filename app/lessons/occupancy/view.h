// The occupancy lesson's panels, and what they read from a record.
#pragma once

#include "app/lessons/occupancy/occupancy.h"
#include "app/screen/cause.h"
#include "ui/widgets/warp.h"

// A recording can hold anything, so each of these is forced into a range that can be drawn.
typedef struct {
    int multiprocessors, warp_places; // the second is on one multiprocessor
    int blocks, threads, warps;       // the last two are those of one block
    int resident, most_seen;          // blocks on one multiprocessor
} LaunchShape;

// launch_shape.c. Its `blocks` is 0 where the record has none.
LaunchShape launch_shape(const Record *record);
int room_for_blocks(LaunchShape shape); // on the whole GPU
bool grid_fills_gpu(LaunchShape shape);
double resource_figure(const Record *record, Limit limit, int column);

// Whether the resource alone keeps one more block off a multiprocessor.
bool resource_is_limit(const Record *record, Limit limit);

// Such as "shared memory": all those that do, or "" where that is not known.
ShortText limit_names(const Record *record);
extern const char *const resource_names[LIMITS];

// Says so in the box, and returns true, where the record has no launch to draw.
bool draw_why_no_launch(Canvas *canvas, Rect box, const Record *record);

// "1 block" or "1,024 blocks".
ShortText count_of(double count, const char *thing);

// chip_view.c
void chip_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps chip_steps(const Scene *scene);

// scheduler_view.c. The first shows the rung under its rival.
void scheduler_draw_pair(Canvas *canvas, Rect box, const Scene *scene);
void scheduler_draw_panel(Canvas *canvas, Rect area, const Scene *scene);
Steps scheduler_steps(const Scene *scene);
void scheduler_title(const Scene *scene, char title[TITLE_SIZE]);
void scheduler_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// waves_view.c
void waves_draw(Canvas *canvas, Rect area, const Scene *scene);
Steps waves_steps(const Scene *scene);
void waves_title(const Scene *scene, char title[TITLE_SIZE]);
void waves_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// limits_view.c
void limits_draw(Canvas *canvas, Rect area, const Scene *scene);
void limits_title(const Scene *scene, char title[TITLE_SIZE]);
void limits_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// knob_view.c
void knob_sweep_draw(Canvas *canvas, Rect area, const Scene *scene);
void knob_sweep_title(const Scene *scene, char title[TITLE_SIZE]);
void knob_sweep_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// words.c
void occupancy_title(const Scene *scene, char title[TITLE_SIZE]);
void occupancy_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
extern const char too_few_blocks[];
extern const Word occupancy_words[];
