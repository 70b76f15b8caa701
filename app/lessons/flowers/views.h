// What the files that draw the flowers' screen share.
#pragma once

#include "app/lessons/flowers/flowers.h"
#include "app/screen/tiles.h"

// pictures_view.c: the main panel.
void flowers_draw_pictures(Canvas *canvas, Rect area, const Scene *scene);

// The row of the recent requests that it shows.
int flowers_row_on_show(const Scene *scene);

// Where no request has come yet, says so and returns true.
bool flowers_draw_why_no_pictures(Canvas *canvas, Rect area, const Scene *scene);

// pair_view.c: one request beside its match, and all the recent ones.
void flowers_draw_pair(Canvas *canvas, Rect box, const Scene *scene, int row);
void flowers_draw_recent(Canvas *canvas, Rect area, const Scene *scene);
Outcome flowers_outcome_at(const Scene *scene, int row);
void flowers_draw_no_match(Canvas *canvas, Rect box);

// Where a picture would lie whole, and the part of that which is on screen.
typedef struct {
    Rect whole, shown;
} Placed;

// Lines between a few of the points that agree.
void flowers_draw_links(Canvas *canvas, const Series *links, Placed query, Placed match, bool mirrored);

static inline Point point_within(Rect box, double x, double y) {
    return (Point){box.x + x * box.w, box.y + y * box.h};
}

// stages_view.c: what each stage makes of a picture.
void flowers_draw_stages(Canvas *canvas, Rect area, const Scene *scene);
Steps flowers_stages_steps(const Scene *scene);
void flowers_stages_title(const Scene *scene, char title[TITLE_SIZE]);
void flowers_stages_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// change_view.c: what the rung shrank, drawn large.
void flowers_draw_change(Canvas *canvas, Rect area, const Scene *scene);
Steps flowers_change_steps(const Scene *scene);

// naming/species_view.c
void flowers_draw_species(Canvas *canvas, Rect area, const Scene *scene);
void flowers_species_title(const Scene *scene, char title[TITLE_SIZE]);
void flowers_species_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// Whether the live record's species and nearest photos are those of that row of its recent requests.
bool flowers_is_named(const Record *live, int row);
void flowers_draw_nearest(Canvas *canvas, Rect box, const Record *live);

// How far the database's photos have been embedded, or NULL once they all are. Free it.
char *flowers_learning_note(const Record *live);

// service_view.c
void flowers_draw_service(Canvas *canvas, Rect area, const Scene *scene);

// tiles.c
Tile flowers_right_tile(const Scene *scene);
Tile flowers_late_tile(const Scene *scene);

// What bears out the rung's reason: its counter, its frames or its answers under load. The label is NULL for
// none.
Tile flowers_proof_tile(const Scene *scene);

// The share that was wrong or unknown, and the share that was late.
double flowers_missed_share(const Scene *scene);
double flowers_late_share(const Scene *scene);

// Whether its latencies are the running service's, and not those of requests served alone.
bool flowers_is_of_service(const Record *record);

// Answers in a second, flat out. NaN where the service was held to a rate.
double flowers_load_per_s(const Record *record);

// words.c
void flowers_title(const Scene *scene, char title[TITLE_SIZE]);
void flowers_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
void flowers_change_title(const Scene *scene, char title[TITLE_SIZE]);
void flowers_change_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
void flowers_service_title(const Scene *scene, char title[TITLE_SIZE]);
void flowers_service_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
void flowers_recent_title(const Scene *scene, char title[TITLE_SIZE]);
void flowers_recent_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
extern const Word flowers_words[];

// keys.c
bool flowers_pick_deadline(const Scene *scene, KeyEffect *effect, Error *error);
bool flowers_pick_addition(const Scene *scene, KeyEffect *effect, Error *error);
