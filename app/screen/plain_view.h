// The screen of a lesson that has no panel or title of its own yet.
#pragma once

#include "app/screen/scene.h"

// What the rung's `change:` gains over its rival; or else its time.
void plain_title(const Scene *scene, char title[TITLE_SIZE]);

// Its time, speed and check, over its timeline.
void draw_plain_view(Canvas *canvas, Rect area, const Scene *scene);
