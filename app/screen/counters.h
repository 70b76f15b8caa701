// The counters on screen. They come from the chosen rung's own run; or where the driver refused, from the
// recording, or else from the CPU runner. Two rungs are never compared across those.
#pragma once

#include "app/record/counter.h"
#include "app/screen/scene.h"

// The record that holds a mode's counters, from the same source as the chosen mode's; or NULL.
const Record *scene_counted_record(const Scene *scene, int mode);

// NaN where it was not counted, and for a mode of -1.
double scene_counter(const Scene *scene, int mode, const Figure *figure);

// The rung's first counter, with its rival's before it: "16 → 4".
Tile counter_tile(const Scene *scene);

// The same for a figure that a lesson works out from the counters. `before` may be NaN.
Tile counted_tile(const Scene *scene, const char *label, ShortText (*format)(double), double before,
                  double now);

// counters_pane.c
void draw_counters_pane(Canvas *canvas, Rect area, const Scene *scene);
