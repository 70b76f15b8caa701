// What surrounds every lesson: badge, title, sentence, ladder, footer and overlays.
#pragma once

#include "app/screen/scene.h"

// Or the card or the user view, where the state is on one.
void draw_frame(Canvas *canvas, Rect whole, const Scene *scene);

// user_frame.c: the same round the scene's user view.
void draw_user_frame(Canvas *canvas, Rect whole, const Scene *scene);

// ladder.c: the modes with their figures, over the knobs.
void draw_ladder(Canvas *canvas, Rect box, const Scene *scene);

// code_pane.c
void draw_code_pane(Canvas *canvas, Rect area, const Scene *scene);

// words.c. Defines the terms in all that the canvas holds so far, on a sheet over `body`. Those above it and
// those in `panel` come first.
void draw_words(Canvas *canvas, Rect body, Rect panel, const Scene *scene);

// timing.c. A sheet covers what is under it; this gives the room inside.
Rect draw_sheet(Canvas *canvas, Rect box);
void draw_timing(Canvas *canvas, Rect area, const Scene *scene);
