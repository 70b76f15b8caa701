// The species lesson's panels.
#pragma once

#include "app/lessons/species/species.h"
#include "app/screen/cause.h"

// launches.c: what the views work out from a traced pass.

// One kernel's part of the pass. Where it started early, its time begins when the kernel before it ends.
typedef struct {
    WorkKind kind;
    double start_ms, end_ms;
} TracedLaunch;

int traced_launch_count(const Record *record);
TracedLaunch traced_launch(const Record *record, int index);

// The gaps come after the kinds of work. All are 0 where there is no trace.
enum { GAPS = WORK_KINDS, TIME_PARTS };
typedef struct {
    double ms[TIME_PARTS], total_ms;
} TimeSpent;
TimeSpent time_spent(const Record *record);

extern const char *const time_part_names[TIME_PARTS];
extern const Ink time_part_inks[TIME_PARTS];
void draw_time_legend(Canvas *canvas, Rect row);

// Says why a GPU rung has no launches to draw, and returns true; or false where it has them.
bool draw_why_no_launches(Canvas *canvas, Rect box, const Scene *scene);

// layer_view.c: the launches of one layer, under its rival's.
void layer_draw(Canvas *canvas, Rect box, const Scene *scene);

// network_view.c: from a picture to its embedding.
void transformer_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps transformer_steps(const Scene *scene);

// time_view.c: where each rung's time goes.
void species_draw_time(Canvas *canvas, Rect area, const Scene *scene);
void species_time_title(const Scene *scene, char title[TITLE_SIZE]);
void species_time_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// batches_view.c: latency against throughput.
void species_draw_batches(Canvas *canvas, Rect area, const Scene *scene);
void species_batches_title(const Scene *scene, char title[TITLE_SIZE]);
void species_batches_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// words.c
void species_title(const Scene *scene, char title[TITLE_SIZE]);
void species_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
extern const Word species_words[];
