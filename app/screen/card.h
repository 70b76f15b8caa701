// A slide that a tour writes itself, with no lesson on it: a title, a few points, or a picture.
#pragma once

#include "app/screen/scene.h"

enum { MOST_CARD_LINES = 10 };

void draw_card(Canvas *canvas, Rect whole, const Scene *scene);
