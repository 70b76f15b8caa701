// Spans of time on lanes, over one axis.
#pragma once

#include "ui/canvas.h"

typedef struct {
    int lane;
    double start_ms, end_ms;
    Ink ink;
    const char *label; // drawn where it fits; may be NULL
    int part, parts;   // it takes one of several strips of its lane; 0 parts is 1
    double faintness;  // from 0 to 1
} TimelineBar;

typedef struct {
    const char *name;
    bool baseline; // drawn faintly, above a rule
    bool chosen;
} TimelineLane;

typedef struct {
    const TimelineLane *lanes;
    int lane_count;
    const TimelineBar *bars; // those of one lane in order of start
    int bar_count;
    double length_ms;
    double playhead_ms; // NaN for none
    double from_ms;     // where the axis starts; it shows `length_ms` from there
} Timeline;

// Returns where the bars went.
Rect draw_timeline(Canvas *canvas, Rect box, const Timeline *timeline);

// A round step that cuts `length` into at most `most` parts.
double axis_step(double length, double most);
