// What the canvas calls to draw on an Svg. Lengths are in the canvas's units.
#pragma once

#include <pango/pango.h>

#include "ui/canvas.h"

typedef struct {
    PictureNote note;
    Rect box;
    const char *encoded; // at its full size
    int last_frame;      // that showed it
    bool stays_sharp;
} PagePicture;

struct Svg {
    SvgKind kind;
    CanvasSetup setup;
    Rect whole;
    GString *elements;
    GString *hints, *targets; // unseen boxes, which a page's script looks for under the pointer

    // The texts that were last drawn in a row: where they are among the elements, and the first one's place.
    struct {
        size_t from, to;
        Point start;
    } row;

    // The line of code that is being gathered.
    struct {
        bool open;
        GString *tokens;
        double left, baseline, advance;
        long columns;
        int size;
    } code;

    int frame;        // counts them
    GArray *pictures; // of PagePicture
    GHashTable *numbers_by_note, *numbers_by_bytes;
    GPtrArray *kept_pictures; // a note names its picture by address, which must not be used again
    bool lost_a_picture;
};

typedef struct {
    Ink ink;
    double opacity;
} Paint;

// svg.c
void svg_begin(Svg *svg, CanvasSetup setup, Rect whole);
void svg_begin_layer(Svg *svg);
void svg_fill(Svg *svg, Rect rect, double radius, Paint paint);
void svg_outline(Svg *svg, Rect rect, double radius, double width, Paint paint);
void svg_path(Svg *svg, const Point *points, int count, double width, Paint paint, bool dashed);
void svg_hint(Svg *svg, Rect box, const char *text);
void svg_target(Svg *svg, Rect box, int command, int argument);

// Parts of an element. Attributes start with a space. `kind` is a class for a page's style sheet, or NULL.
void svg_add_number(GString *out, const char *name, double value);
void svg_add_box(GString *out, Rect box);
void svg_add_fill(const Svg *svg, GString *out, Paint paint, const char *kind);
void svg_add_escaped(GString *out, const char *text);

// text.c
void svg_text(Svg *svg, PangoLayout *layout, Point origin, TextStyle style, double opacity);
void svg_begin_code_line(Svg *svg, double left, double advance);
void svg_end_code_line(Svg *svg);

// picture.c
void svg_picture(Svg *svg, Rect box, const PictureNote *note);
