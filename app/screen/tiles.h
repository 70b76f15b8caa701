// The tiles and phrases that most lessons share.
#pragma once

#include "app/screen/scene.h"

// The median, with its spread and the number of runs.
Tile time_tile(const Scene *scene, const char *label);

// Against the pinned baseline; with none, against `mode`, which may be -1.
Tile rival_tile(const Scene *scene, int mode);

// The check's verdict, and what was checked.
Tile check_tile(const Scene *scene, const char *note);

// A share, and what it is a share of.
Tile limit_tile(double share, const char *note);

// How many times faster the chosen mode is than that one, on the same machine. NaN where either is missing.
double scene_gain(const Scene *scene, int mode);

// "1.23×" or "28×".
ShortText format_ratio(double ratio);

// gb_per_s, with its share of the device copy.
Tile bandwidth_tile(const Scene *scene);

// "Padding" and a gain give "Padding makes it 1.4× faster", or say that it does not pay.
void title_of_change(char title[TITLE_SIZE], const char *change, double gain);

// Cuts a line off the bottom of `area` for the record's note, if it has one.
void draw_note(Canvas *canvas, Rect *area, const Record *record);

// Cuts the tiles off the top of `area`, unless the export is bare.
void draw_tile_row(Canvas *canvas, Rect *area, const Scene *scene, const Tile *tiles, int count);
