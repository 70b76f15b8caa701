// Layout by cutting: each cut takes a strip off a rectangle and leaves the rest.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, w, h;
} Rect;

static inline Rect cut_top(Rect *r, double height) {
    Rect strip = {r->x, r->y, r->w, fmin(height, r->h)};
    r->y += strip.h;
    r->h -= strip.h;
    return strip;
}

static inline Rect cut_bottom(Rect *r, double height) {
    height = fmin(height, r->h);
    r->h -= height;
    return (Rect){r->x, r->y + r->h, r->w, height};
}

static inline Rect cut_left(Rect *r, double width) {
    Rect strip = {r->x, r->y, fmin(width, r->w), r->h};
    r->x += strip.w;
    r->w -= strip.w;
    return strip;
}

static inline Rect cut_right(Rect *r, double width) {
    width = fmin(width, r->w);
    r->w -= width;
    return (Rect){r->x + r->w, r->y, width, r->h};
}

static inline Rect inset(Rect r, double x, double y) {
    return (Rect){r.x + x, r.y + y, fmax(0, r.w - 2 * x), fmax(0, r.h - 2 * y)};
}

static inline Rect centred(Rect r, double width, double height) {
    return (Rect){r.x + (r.w - width) / 2, r.y + (r.h - height) / 2, width, height};
}

// One of `count` equal columns with gaps between them.
static inline Rect column_of(Rect r, int index, int count, double gap) {
    double width = (r.w - gap * (count - 1)) / count;
    return (Rect){r.x + index * (width + gap), r.y, width, r.h};
}

// One of `count` equal rows with gaps between them.
static inline Rect row_of(Rect r, int index, int count, double gap) {
    double height = (r.h - gap * (count - 1)) / count;
    return (Rect){r.x, r.y + index * (height + gap), r.w, height};
}

static inline Point centre_of(Rect r) {
    return (Point){r.x + r.w / 2, r.y + r.h / 2};
}

static inline bool rect_holds(Rect r, Point p) {
    return p.x >= r.x && p.x < r.x + r.w && p.y >= r.y && p.y < r.y + r.h;
}

static inline bool rects_overlap(Rect a, Rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}
