// A record's spans as a timeline.
#pragma once

#include "app/view/scene.h"

// Lanes come in the order of their first span. The legend names the kinds that occur.
void draw_spans(Canvas *canvas, Rect box, const Record *record, const char *heading);
