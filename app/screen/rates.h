// What lessons share whose ladder is in GB/s, and runs from one CPU core to a library.
#pragma once

#include "app/screen/cause.h"

// The rung's gain over its rival, in words. `verb` says what the lesson does, as in "blurs".
void rate_title(const Scene *scene, const char *verb, char title[TITLE_SIZE]);

// Where the run is too short to show what a change does, this says so in place of the rung's reason.
void rate_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// The rung's first counter and its rival's, each over the size that it ran at to the power `dimensions`,
// times `factor`. So they can be compared where a slow rung has shrunk its size.
Tile counter_per_element_tile(const Scene *scene, int dimensions, double factor, const char *label);

// Three bars: the rival, the chosen rung, and a plain copy.
void draw_rates_beside_copy(Canvas *canvas, Rect box, const Scene *scene);

// The least value in that column among the rows whose rate is at least `share` of the best; or NaN.
double sweep_least_near_best(const Series *sweep, int column, double share);

// The sweep over n, of every rung.
void draw_sizes_panel(Canvas *canvas, Rect area, const Scene *scene);
void sizes_title(const Scene *scene, char title[TITLE_SIZE]);
void sizes_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

#define SIZES_PANEL \
    { "sizes", draw_sizes_panel, .title = sizes_title, .sentence = sizes_sentence }
