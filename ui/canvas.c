// The canvas's frame, shapes and targets.
#include "ui/canvas_private.h"

static void clear_text_note(void *note) {
    g_free(((TextNote *)note)->text);
}

static void clear_picture_note(void *note) {
    picture_unref(((PictureNote *)note)->picture);
}

Canvas *canvas_create(void) {
    Canvas *canvas = g_new0(Canvas, 1);
    canvas->scale = 1;
    canvas->texts = g_array_new(false, false, sizeof(TextNote));
    canvas->pictures = g_array_new(false, false, sizeof(PictureNote));
    canvas->targets = g_array_new(false, false, sizeof(Target));
    g_array_set_clear_func(canvas->texts, clear_text_note);
    g_array_set_clear_func(canvas->pictures, clear_picture_note);
    canvas_open_fonts(canvas);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    canvas_close_fonts(canvas);
    g_array_unref(canvas->texts);
    g_array_unref(canvas->pictures);
    g_array_unref(canvas->targets);
    g_free(canvas);
}

Rect canvas_begin(Canvas *canvas, cairo_t *cairo, CanvasSetup setup) {
    canvas->cairo = cairo;
    canvas->setup = setup;
    canvas->scale = fmin(setup.width / 1600.0, setup.height / 1080.0) * (setup.zoom > 0 ? setup.zoom : 1);
    canvas->opacity = 1;
    canvas->layer = 0;
    canvas->animated = (Rect){0};
    canvas->pointer = setup.pointer ? canvas_point_at(canvas, *setup.pointer) : (Point){NAN, NAN};
    canvas->hint[0] = '\0';
    g_array_set_size(canvas->texts, 0);
    g_array_set_size(canvas->pictures, 0);
    g_array_set_size(canvas->targets, 0);
    Rect whole = {0, 0, setup.width / canvas->scale, setup.height / canvas->scale};
    if (setup.svg) {
        svg_begin(setup.svg, setup, whole);
        return whole;
    }
    canvas_use_ink(canvas, INK_BACKGROUND);
    cairo_paint(cairo);
    cairo_scale(cairo, canvas->scale, canvas->scale);
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    canvas->redrawn = (Rect){left, top, right - left, bottom - top};
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return whole;
}

void canvas_begin_layer(Canvas *canvas) {
    if (canvas->setup.svg)
        svg_begin_layer(canvas->setup.svg);
    canvas->layer++;
    canvas->hint[0] = '\0';
}

void canvas_set_opacity(Canvas *canvas, double opacity) {
    canvas->opacity = opacity;
}

double canvas_pixel(const Canvas *canvas) {
    return 1 / canvas->scale;
}

void canvas_use_ink(Canvas *canvas, Ink ink) {
    uint32_t rgb = theme_colour(canvas->setup.theme, ink);
    cairo_set_source_rgba(canvas->cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0,
                          canvas->opacity);
}

static void trace_rounded(cairo_t *cairo, Rect r, double radius) {
    radius = fmin(radius, fmin(r.w, r.h) / 2);
    if (radius < 1) {
        cairo_rectangle(cairo, r.x, r.y, r.w, r.h);
        return;
    }
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, r.x + r.w - radius, r.y + radius, radius, -G_PI_2, 0);
    cairo_arc(cairo, r.x + r.w - radius, r.y + r.h - radius, radius, 0, G_PI_2);
    cairo_arc(cairo, r.x + radius, r.y + r.h - radius, radius, G_PI_2, G_PI);
    cairo_arc(cairo, r.x + radius, r.y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cairo);
}

// Unmeasured figures are NaN, and shapes computed from them are simply not there.
static bool drawable(double a, double b, double c, double d) {
    return fabs(a) + fabs(b) + fabs(c) + fabs(d) < 1e6;
}

void canvas_fill(Canvas *canvas, Rect rect, double radius, Ink ink) {
    if (!drawable(rect.x, rect.y, rect.w, rect.h) || rect.w <= 0 || rect.h <= 0)
        return;
    if (canvas->setup.svg) {
        svg_fill(canvas->setup.svg, rect, radius, (Paint){ink, canvas->opacity});
        return;
    }
    canvas_use_ink(canvas, ink);
    trace_rounded(canvas->cairo, rect, radius);
    cairo_fill(canvas->cairo);
}

void canvas_tint(Canvas *canvas, Rect rect, double radius, Ink ink, double opacity) {
    double before = canvas->opacity;
    canvas->opacity *= opacity;
    canvas_fill(canvas, rect, radius, ink);
    canvas->opacity = before;
}

static void stroke(Canvas *canvas, double width, Ink ink) {
    canvas_use_ink(canvas, ink);
    cairo_set_line_width(canvas->cairo, width);
    cairo_stroke(canvas->cairo);
}

void canvas_outline(Canvas *canvas, Rect rect, double radius, double width, Ink ink) {
    if (!drawable(rect.x, rect.y, rect.w, rect.h))
        return;
    if (canvas->setup.svg) {
        svg_outline(canvas->setup.svg, rect, radius, width, (Paint){ink, canvas->opacity});
        return;
    }
    trace_rounded(canvas->cairo, rect, radius);
    stroke(canvas, width, ink);
}

void canvas_line(Canvas *canvas, Point from, Point to, double width, Ink ink) {
    canvas_path(canvas, (const Point[]){from, to}, 2, width, ink, false);
}

void canvas_path(Canvas *canvas, const Point *points, int count, double width, Ink ink, bool dashed) {
    g_autofree Point *drawn = g_new(Point, count);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (drawable(points[i].x, points[i].y, 0, 0))
            drawn[kept++] = points[i];
    if (kept < 2)
        return;
    if (canvas->setup.svg) {
        svg_path(canvas->setup.svg, drawn, kept, width, (Paint){ink, canvas->opacity}, dashed);
        return;
    }
    for (int i = 0; i < kept; i++)
        cairo_line_to(canvas->cairo, drawn[i].x, drawn[i].y);
    cairo_set_dash(canvas->cairo, (const double[]){7, 9}, dashed ? 2 : 0, 0);
    stroke(canvas, width, ink);
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
}

void canvas_arrow(Canvas *canvas, Point from, Point to, double width, Ink ink) {
    double angle = atan2(to.y - from.y, to.x - from.x), length = 8 + 2.5 * width, spread = G_PI / 6;
    const Point head[] = {{to.x - length * cos(angle - spread), to.y - length * sin(angle - spread)},
                          to,
                          {to.x - length * cos(angle + spread), to.y - length * sin(angle + spread)}};
    canvas_line(canvas, from, to, width, ink);
    canvas_path(canvas, head, G_N_ELEMENTS(head), width, ink, false);
}

void canvas_dot(Canvas *canvas, Point centre, double radius, Ink ink) {
    canvas_fill(canvas, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius, ink);
}

void canvas_target(Canvas *canvas, Rect box, int command, int argument) {
    Target target = {box, canvas->layer, command, argument};
    g_array_append_val(canvas->targets, target);
    if (canvas->setup.svg)
        svg_target(canvas->setup.svg, box, command, argument);
}

void canvas_animates(Canvas *canvas, Rect box) {
    Rect a = canvas->animated.w > 0 ? canvas->animated : box;
    double left = fmin(a.x, box.x), top = fmin(a.y, box.y);
    canvas->animated =
        (Rect){left, top, fmax(a.x + a.w, box.x + box.w) - left, fmax(a.y + a.h, box.y + box.h) - top};
}

Rect canvas_animated_pixels(const Canvas *canvas) {
    Rect a = canvas->animated;
    double s = canvas->scale, left = fmax(0, floor(a.x * s) - 4), top = fmax(0, floor(a.y * s) - 4);
    return (Rect){left, top, fmax(0, fmin(ceil((a.x + a.w) * s) + 4, canvas->setup.width) - left),
                  fmax(0, fmin(ceil((a.y + a.h) * s) + 4, canvas->setup.height) - top)};
}

static bool gathers_hints(const Canvas *canvas) {
    return canvas->setup.svg && canvas->setup.svg->kind == SVG_PAGE;
}

bool canvas_is_pointed_at(Canvas *canvas, Rect box) {
    canvas->pointed_at = box;
    return gathers_hints(canvas) ? drawable(box.x, box.y, box.w, box.h) : rect_holds(box, canvas->pointer);
}

void canvas_hint(Canvas *canvas, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(canvas->hint, sizeof canvas->hint, format, arguments);
    va_end(arguments);
    if (gathers_hints(canvas)) {
        svg_hint(canvas->setup.svg, canvas->pointed_at, canvas->hint);
        canvas->hint[0] = '\0';
    }
}

const char *canvas_current_hint(const Canvas *canvas, Point *at) {
    *at = canvas->pointer;
    return canvas->hint;
}

Point canvas_point_at(const Canvas *canvas, Point pixel) {
    return (Point){pixel.x / canvas->scale, pixel.y / canvas->scale};
}

const Target *canvas_target_at(const Canvas *canvas, Point pixel) {
    for (int i = (int)canvas->targets->len - 1; i >= 0; i--) {
        const Target *target = &g_array_index(canvas->targets, Target, i);
        if (target->layer == canvas->layer && rect_holds(target->box, canvas_point_at(canvas, pixel)))
            return target;
    }
    return NULL;
}

const TextNote *canvas_texts(const Canvas *canvas, int *count) {
    *count = (int)canvas->texts->len;
    return (const TextNote *)canvas->texts->data;
}

const PictureNote *canvas_pictures(const Canvas *canvas, int *count) {
    *count = (int)canvas->pictures->len;
    return (const PictureNote *)canvas->pictures->data;
}
