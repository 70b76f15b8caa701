// The events of one colour on one lane. However many there are, it finds the bars of any stretch of time in
// about as many steps as there are pixels.
#pragma once

#include "ui/widgets/timeline.h"

typedef struct {
    int lane;
    Ink ink;
    GArray *entries;
} Track;

Track track_new(int lane, Ink ink);
void track_clear(Track *track);

// In order of start. The name must outlive the track, and may be NULL.
void track_add(Track *track, double start_ms, double end_ms, const char *name);

// Appends TimelineBars. Events that start within `grain_ms` become one, which is as faint as they are sparse.
void track_bars(const Track *track, double from_ms, double to_ms, double grain_ms, GArray *bars);
