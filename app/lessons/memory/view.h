// The memory lesson's panels, and the pictures of the main one.
#pragma once

#include "app/lessons/memory/memory.h"
#include "app/screen/tiles.h"

static inline int scene_rival(const Scene *scene) {
    return lesson_rival(scene->lesson, scene->mode);
}

static inline Move move_of_record(const Record *record) {
    return move_of(&record->lesson->modes[record->mode], &record->settings);
}

// view.c: the main panel. A rung's head names its picture.
void memory_draw(Canvas *canvas, Rect area, const Scene *scene);
Steps memory_steps(const Scene *scene);
void memory_title(const Scene *scene, char title[TITLE_SIZE]);
void memory_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// A picture, and what the top of the screen says of it. Each is given a scene whose record has a full warp.
typedef struct {
    const char *name;
    Steps steps;
    void (*draw)(Canvas *canvas, Rect box, const Scene *scene);
    void (*title)(const Scene *scene, char title[TITLE_SIZE]);
    void (*sentence)(const Scene *scene, char sentence[SENTENCE_SIZE]); // optional
} Drawing;

extern const Drawing sectors_drawing, stride_drawing; // copy_view.c
extern const Drawing cache_drawing;                   // cache_view.c
extern const Drawing texture_drawing;                 // texture_view.c
extern const Drawing column_drawing, tile_drawing;    // transpose_view.c
extern const Drawing banks_drawing;                   // banks_view.c

// banks_view.c. In floats, from a warp that reads a column of the tile.
int tile_row_length(const WarpAccess *column);

// The banks of the tile's first floats, beside that warp.
void draw_tile_banks(Canvas *canvas, Rect box, const WarpAccess *column);

// captions.c
enum { CAPTION_HEIGHT = 44, CAPTION_SIZE = 28 };

// A part of a picture that belongs to another step.
#define FADED 0.22

// Cuts its text off the left of `row`.
void draw_caption(Canvas *canvas, Rect *row, Ink ink, const char *format, ...) G_GNUC_PRINTF(4, 5);

ShortText format_share_used(const WarpAccess *access);

// "16 sectors, 25 % used" or "a 32-way bank conflict", in green where nothing is wasted.
typedef struct {
    char text[64];
    Ink ink;
} Verdict;
Verdict sectors_verdict(const WarpAccess *access);
Verdict banks_verdict(const WarpAccess *access);
void draw_verdict(Canvas *canvas, Rect *row, Verdict verdict);

// Cuts the keys to a strip's two colours off the right of `row`.
void draw_waste_legend(Canvas *canvas, Rect *row, const char *wasted);

// Where the record has no warp, says why in `area` and returns true.
bool draw_why_no_warp(Canvas *canvas, Rect area, const Scene *scene);

extern const Word memory_words[];

// requests_view.c
void requests_draw(Canvas *canvas, Rect area, const Scene *scene);
void requests_title(const Scene *scene, char title[TITLE_SIZE]);
void requests_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// traffic_view.c
enum { USEFUL_BYTES = 2 * FLOAT_BYTES }; // one read and one write

void traffic_draw(Canvas *canvas, Rect area, const Scene *scene);
void traffic_title(const Scene *scene, char title[TITLE_SIZE]);
void traffic_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// A counter of bytes, for each float that the mode moves. NaN where it was not counted.
double bytes_a_float(const Scene *scene, int mode, const Figure *counter);

// sweep_view.c
void sweep_draw(Canvas *canvas, Rect area, const Scene *scene);
void sweep_title(const Scene *scene, char title[TITLE_SIZE]);
void sweep_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// The rung's bandwidth, as a share of the device copy's.
Tile copy_rate_tile(const Scene *scene);
