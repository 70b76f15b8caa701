// What must hold for any input to each parser. The seeded tests and libFuzzer both drive these.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool accepted;
    const char *broken; // the property that does not hold, or NULL
} Finding;

typedef Finding Property(const char *bytes, size_t length);
Property size_property, tour_property, recording_property;

// A recording of one record, with a few of its values made absurd: from `bytes` if that is JSON, or else from
// the shipped recording. Free it.
char *recording_mutated(GRand *dice, const char *bytes, size_t length);
