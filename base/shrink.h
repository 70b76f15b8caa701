// Finds the largest size at which a slow rung stays within a time limit, by trying smaller ones first.
#pragma once

#include "base/error.h"

typedef struct {
    double limit_ms; // for one run; 0 where the size never shrinks
    double first;    // a size that is always quick
    double power;    // the time may grow as the size to this power
    double multiple; // a shrunk size is a multiple of this; with 0 it is `first`, doubled some times
    const char *why; // ends the note "ran at n = ..., "
} Shrink;

typedef bool TimeAtSize(void *context, double size, double *ms, Error *error);

bool shrink_size(Shrink rule, TimeAtSize *time, void *context, double wanted, double *size, Error *error);
