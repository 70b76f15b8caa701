// The menu and help, which lie over a lesson while they are open.
#pragma once

#include "app/screen/scene.h"

void draw_dialogs(Canvas *canvas, Rect whole, const Scene *scene);
