// What views draw on. Its units are pixels of a 1080p slide, whatever the real size, and it is at least
// 1600 × 1080 of them unless the text is zoomed. It notes every text, picture and target that it draws.
#pragma once

#include <cairo.h>

#include "base/picture.h"
#include "base/rect.h"
#include "ui/svg/svg.h"
#include "ui/theme.h"

enum { TEXT_SMALL = 22, TEXT_BODY = 24, LINE_HEIGHT = 34, GAP = 16, PADDING = 22, RADIUS = 14 };

typedef struct Canvas Canvas;

typedef struct {
    int width, height; // in real pixels
    Theme theme;
    double zoom;          // 0 is 1
    const Point *pointer; // in real pixels; NULL where there is none
    bool picture_holes;   // leave pictures transparent, for the window's shaders to fill
    Svg *svg;             // when not NULL, it is drawn on in place of cairo
} CanvasSetup;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    int size; // 0 is TEXT_SMALL
    Ink ink;
    Align align;
    bool bold, mono;
    bool may_elide; // for users' text, which can be any length
    bool is_prose;  // a web page also gives it to screen readers and phones, as it does any heading
    bool is_margin; // such as a line number, which a web page leaves out of a selection
} TextStyle;

typedef struct {
    Rect box;
    int layer, size;
    bool clipped; // it has lost a part, and is no user's text
    bool elided;  // it has lost a part, whosever it is
    char *text;
} TextNote;

typedef struct {
    Rect pixels; // whole real pixels
    Rect crop;   // the part shown, from 0 to 1
    Picture *picture;
    int grain; // 0, or the side in real pixels of the squares that each show one pixel of the picture
} PictureNote;

// What a click on a box asks for. The numbers mean nothing to the canvas.
typedef struct {
    Rect box;
    int layer, command, argument;
} Target;

Canvas *canvas_create(void);
void canvas_destroy(Canvas *canvas);

// Clears to the background and forgets the last frame's notes. Returns the whole area.
Rect canvas_begin(Canvas *canvas, cairo_t *cairo, CanvasSetup setup);

// What is drawn next covers what came before, and only its targets can be clicked.
void canvas_begin_layer(Canvas *canvas);

// The opacity of everything drawn from here on.
void canvas_set_opacity(Canvas *canvas, double opacity);

// The width of one real pixel.
double canvas_pixel(const Canvas *canvas);

void canvas_fill(Canvas *canvas, Rect rect, double radius, Ink ink);
void canvas_tint(Canvas *canvas, Rect rect, double radius, Ink ink, double opacity);
void canvas_outline(Canvas *canvas, Rect rect, double radius, double width, Ink ink);
void canvas_line(Canvas *canvas, Point from, Point to, double width, Ink ink);
void canvas_path(Canvas *canvas, const Point *points, int count, double width, Ink ink, bool dashed);
void canvas_arrow(Canvas *canvas, Point from, Point to, double width, Ink ink);
void canvas_dot(Canvas *canvas, Point centre, double radius, Ink ink);

// Whether that family is installed; with NULL, whether any font is.
bool canvas_has_font(Canvas *canvas, const char *family);

// One line, centred in the box's height. Text that is too wide shrinks, down to TEXT_SMALL, and is then
// cut short. Returns the width drawn.
double canvas_text(Canvas *canvas, Rect box, TextStyle style, const char *format, ...) G_GNUC_PRINTF(4, 5);
double canvas_text_width(Canvas *canvas, TextStyle style, const char *text);

// Wrapped text, centred in the box's height.
void canvas_paragraph(Canvas *canvas, Rect box, TextStyle style, const char *text);
double canvas_paragraph_height(Canvas *canvas, double width, TextStyle style, const char *text);

// One line that is a little smaller reads better than two that are much smaller.
#define LEAST_HEADING_SCALE 0.8

// A text of any length, as large as fits in the box: it wraps, then shrinks, and at last loses its end.
void canvas_heading(Canvas *canvas, Rect box, TextStyle style, const char *text);

// In an SVG, the tokens that are drawn between these two become one text. `advance` is a column's width.
void canvas_begin_code_line(Canvas *canvas, double left, double advance);
void canvas_end_code_line(Canvas *canvas);

// Shows the whole picture as large as fits in the box, and returns where.
Rect canvas_picture(Canvas *canvas, Rect box, Picture *picture);

// Fills the box with the middle of the picture.
void canvas_thumbnail(Canvas *canvas, Rect box, Picture *picture);

// The same, but it picks pixels and draws them large, so that noise is not averaged away.
void canvas_picture_grainy(Canvas *canvas, Rect box, Picture *picture);

// Where all of the picture would lie, were its middle to fill the box.
Rect picture_covering(Rect box, const Picture *picture);

// The picture alone, as it would be painted. Release it with cairo_surface_destroy.
cairo_surface_t *picture_note_render(const PictureNote *note);

void canvas_target(Canvas *canvas, Rect box, int command, int argument);

// What the pointer rests on gives its value as a hint. The last one of the top layer counts. A web page
// needs every hint, so there every box is pointed at, and the hint that follows belongs to it.
bool canvas_is_pointed_at(Canvas *canvas, Rect box);
void canvas_hint(Canvas *canvas, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *canvas_current_hint(const Canvas *canvas, Point *at);

// Notes where the animation draws, so that its next frame can leave the rest as it is.
void canvas_animates(Canvas *canvas, Rect box);

// All that, in whole real pixels.
Rect canvas_animated_pixels(const Canvas *canvas);

// The notes of the last frame. Points are in real pixels.
const Target *canvas_target_at(const Canvas *canvas, Point pixel);
Point canvas_point_at(const Canvas *canvas, Point pixel);
const TextNote *canvas_texts(const Canvas *canvas, int *count);
const PictureNote *canvas_pictures(const Canvas *canvas, int *count);
