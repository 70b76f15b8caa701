// The tiles and phrases that most lessons share.
#pragma once

#include "app/screen/counters.h"

// The median, with its spread and the number of runs.
Tile time_tile(const Scene *scene, const char *label);

// Against the pinned baseline; with none, against `mode`, which may be -1.
Tile rival_tile(const Scene *scene, int mode);

// The check's verdict, and what was checked.
Tile check_tile(const Scene *scene, const char *what);

// A share, and what it is a share of.
Tile limit_tile(double share, const char *note);

// How many times faster the chosen mode is than that one, on the same machine. NaN where either is missing,
// and exactly 1 where the difference is within the noise.
double scene_gain(const Scene *scene, int mode);

// That gain; or exactly 1 where it is under 3 %, or under the two records' spreads together, up to 25 %.
double gain_beyond_noise(double gain, const Record *one, const Record *other);

// "1.23× faster", "28× slower" or "no difference".
ShortText format_gain(double gain);

// "1.23×" or "28×".
ShortText format_ratio(double ratio);

// gb_per_s, with its share of the device copy.
Tile bandwidth_tile(const Scene *scene);

// limit_share, where the limit is the device copy.
Tile copy_share_tile(const Scene *scene);

// "Padding" and a gain give "Padding makes it 1.4× faster", or say that it does not pay.
void title_of_change(char title[TITLE_SIZE], const char *change, double gain);

// Cuts a line off the bottom of `area` for the record's note, if it has one.
void draw_note(Canvas *canvas, Rect *area, const Record *record);

// Cuts at most three tiles off the bottom of `area`, unless the export is bare.
void draw_tile_row(Canvas *canvas, Rect *area, const Scene *scene, const Tile *tiles, int count);
