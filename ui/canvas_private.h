// Shared by the files that make up the canvas.
#pragma once

#include <pango/pangocairo.h>

#include "ui/svg/drawing.h"

struct Canvas {
    cairo_t *cairo;
    CanvasSetup setup;
    double scale, opacity;
    int layer;
    Point pointer;
    Rect animated, pointed_at;
    Rect redrawn; // what cairo's clip lets through. Text outside it is only noted, which saves time
    char hint[200];
    GArray *texts, *pictures, *targets;
    PangoFontMap *fonts;
    PangoContext *pango;
    GHashTable *layouts; // by style and text: shaping costs more than drawing
};

void canvas_use_ink(Canvas *canvas, Ink ink);
void canvas_open_fonts(Canvas *canvas);
void canvas_close_fonts(Canvas *canvas);
