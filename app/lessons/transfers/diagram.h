// The parts that the pictures of the routes are made of: places, arrows between them, and lanes of time.
#pragma once

#include "app/screen/tiles.h"

enum { HEADING_SIZE = 30, LABEL_SIZE = 26, ARROW_WIDTH = 6 };

// A box with a name, and a note under its contents if there is room. Returns the room for those contents.
Rect draw_place(Canvas *canvas, Rect box, const char *name, const char *note);

void draw_dashed_box(Canvas *canvas, Rect box, Ink ink);

// Where another route has a place that this one does without.
void draw_unused_place(Canvas *canvas, Rect box, const char *words);

// A part of the array.
typedef struct {
    int number;   // written on it, unless it is 0
    bool present; // or else only its slot is drawn
    bool moving;
} Piece;

void draw_pieces(Canvas *canvas, Rect room, const Piece *pieces, int count, double side);

typedef struct {
    Ink ink;
    const char *over, *under; // its labels; each may be NULL
    bool leftward;
    bool idle; // nothing moves along it in this step
} Move;

// An arrow across the box, at the height `y`.
void draw_move(Canvas *canvas, Rect box, double y, Move move);

// Two lanes, one over the other, on which a round trip is drawn to scale.
typedef struct {
    Rect lane[2], both;
    double per_ms;
} Lanes;

// `longest_ms` fills the width. The trip's own time is written at its end.
Lanes draw_lanes(Canvas *canvas, Rect box, const char *const names[2], double trip_ms, double longest_ms);

Rect span_on(const Lanes *lanes, Rect lane, double from_ms, double ms);

// `number` is written on it where it fits, unless it is 0. The current one is framed.
void draw_span(Canvas *canvas, Rect span, Ink ink, int number, bool current);

// The parts of a trip. Medians do not quite add up, so these are stretched to make up the whole.
typedef struct {
    double up_ms, kernel_ms, down_ms, whole_ms;
} TripParts;

// False where the record, which may be NULL, has no times.
bool trip_parts(const Record *record, TripParts *parts);

// One route of two that are compared: its name, its places and its lanes.
typedef struct {
    Rect heading, places, lanes;
} RouteRow;

// Lays out that row of the two, and writes the mode's name. The rest of the heading's line is left free.
RouteRow draw_route_row(Canvas *canvas, Rect both_rows, int index, const Scene *scene, int mode);

// Cuts the keys to the lanes' colours off the right of `row`.
void draw_lane_keys(Canvas *canvas, Rect *row);
