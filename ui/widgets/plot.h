// Curves over two axes, each named at its end so that no colour has to be looked up.
#pragma once

#include "base/format.h"
#include "ui/canvas.h"

typedef enum { SCALE_LINEAR, SCALE_DECADES, SCALE_OCTAVES } Scale;

typedef struct {
    Scale scale;
    ShortText (*format)(double value); // with its unit, unless the panel's heading has that
    double low, high;                  // it always reaches these, where they are not 0
    const char *title;                 // under the x axis, or over the y axis; may be NULL
} Axis;

enum { MAX_CURVE_POINTS = 160, MAX_CURVES = 20 };

typedef struct {
    const char *label; // may be NULL
    Ink ink;
    bool bold, dashed, only_dots;
    int count;
    Point points[MAX_CURVE_POINTS];
} Curve;

// Leaves out a point that is not finite, or past the last place.
void curve_add(Curve *curve, double x, double y);

// Where the plot ended up, for drawing marks on it. Its area is empty if there was nothing to draw.
typedef struct {
    Rect area;
    Axis x, y;
} Plot;

Plot draw_plot(Canvas *canvas, Rect box, Axis x, Axis y, const Curve *curves, int count);
Point plot_place(const Plot *plot, double x, double y);
