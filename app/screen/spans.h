// A record's spans as a timeline.
#pragma once

#include "app/screen/scene.h"

double record_length_ms(const Record *record);

// Where the playhead is in the chosen mode's run.
double scene_playhead_ms(const Scene *scene);

// The chosen mode's run under the pinned baseline, with its playhead, its legend, and how it was traced.
void draw_run(Canvas *canvas, Rect box, const Scene *scene);

// Cuts the legend of these kinds (a bit each) off the right of `row`.
void draw_span_legend(Canvas *canvas, Rect *row, unsigned kinds);
