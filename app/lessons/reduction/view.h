// The reduction's panels, and the pictures that they are made of.
#pragma once

#include "app/lessons/reduction/tree.h"
#include "app/screen/cause.h"

enum { HEADING_HEIGHT = 44, CAPTION_HEIGHT = 48, KEY_HEIGHT = 40, CAPTION_SIZE = 28, BETWEEN_HALVES = 48 };

// view.c. The main panel shows the cause, by a picture that the head of the rung's file chooses.
void sum_draw_cause(Canvas *canvas, Rect area, const Scene *scene);
Steps sum_cause_steps(const Scene *scene);

// words.c
void reduction_title(const Scene *scene, char title[TITLE_SIZE]);
void reduction_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
extern const Word reduction_words[];

// Whether rounding has taken so much that nobody would call the sum right.
static inline bool rounding_spoils(double relative_error) {
    return relative_error >= 0.001;
}

static inline NumberType type_of(const Record *record) {
    return (NumberType)record->settings.value[REDUCTION_TYPE];
}

static inline bool adds_ints(const Scene *scene) {
    return scene->settings.value[REDUCTION_TYPE] == NUMBER_INT;
}

static inline bool swaps(const Scene *scene) {
    return scene->settings.value[REDUCTION_ADD] == 1;
}

// The pictures of the cause, each in a file NAME_view.c. They draw inside a panel.
void sum_draw_total(Canvas *canvas, Rect box, const Scene *scene);
void sum_draw_queue(Canvas *canvas, Rect box, const Scene *scene);
void sum_draw_block(Canvas *canvas, Rect box, const Scene *scene);
void sum_draw_loads(Canvas *canvas, Rect box, const Scene *scene);
void sum_draw_launches(Canvas *canvas, Rect box, const Scene *scene);
Steps sum_total_steps(const Scene *scene);
Steps sum_queue_steps(const Scene *scene);
Steps sum_block_steps(const Scene *scene);
Steps sum_loads_steps(const Scene *scene);
Steps sum_launches_steps(const Scene *scene);

// launches_view.c. Whether a trace saw each launch of the rung and its rival; and how many each made.
bool sum_launches_were_seen(const Scene *scene);
Tile sum_launches_tile(const Scene *scene);

// The further panels: tree_view.c, types_view.c and sizes_view.c.
void sum_draw_tree_panel(Canvas *canvas, Rect area, const Scene *scene);
void sum_draw_tree(Canvas *canvas, Rect box, const Scene *scene);
void sum_draw_tree_corner(Canvas *canvas, Rect box, const Record *record, int step);
Steps sum_tree_steps(const Scene *scene);
void sum_tree_title(const Scene *scene, char title[TITLE_SIZE]);
void sum_tree_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

void sum_draw_types_panel(Canvas *canvas, Rect area, const Scene *scene);
void sum_types_title(const Scene *scene, char title[TITLE_SIZE]);
void sum_types_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

void sum_draw_sizes_panel(Canvas *canvas, Rect area, const Scene *scene);
void sum_draw_rates(Canvas *canvas, Rect box, const Scene *scene);
void sum_sizes_title(const Scene *scene, char title[TITLE_SIZE]);
void sum_sizes_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// parts.c. A picture shows one rung, or sets it beside the rung before.
typedef enum { SHOWN_ALONE, SHOWN_BEFORE, SHOWN_AFTER } Shown;

typedef struct {
    const Record *record;
    Shown as;
} Side;

static inline const Mode *side_mode(Side side) {
    return &side.record->lesson->modes[side.record->mode];
}

// The record of the rung that the chosen one is compared with, or NULL.
const Record *sum_rival_record(const Scene *scene);

// Cuts a line off the top of `box` that says what the picture shows, after the rung's name unless it is
// alone.
void sum_draw_caption(Canvas *canvas, Rect *box, Side side, Ink ink, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

// Cuts a heading off the top of `box`, with the step and a note on where the picture comes from.
void sum_draw_heading(Canvas *canvas, Rect *box, const Scene *scene, const char *heading, const char *note);

// A raised box with a name in it.
void sum_draw_named_box(Canvas *canvas, Rect box, const char *name);

// "" for one, and "s" for any other count.
static inline const char *plural(double count) {
    return count == 1 ? "" : "s";
}

// The halves of the block's picture. warps_view.c shows who adds, and the rest where the numbers are.
void sum_draw_warps(Canvas *canvas, Rect box, Side side, int step);
void sum_draw_warps_key(Canvas *canvas, Rect row, const Mode *mode, bool divergent);
void sum_draw_trips(Canvas *canvas, Rect box, Side side, int step);
void sum_draw_banks(Canvas *canvas, Rect box, Side side, int step);
void sum_draw_registers(Canvas *canvas, Rect box, Side side, const Record *rival, int step);
