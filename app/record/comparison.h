// Setting one machine's record beside another machine's, for --against.
#pragma once

#include "app/record/recording.h"

typedef struct {
    const Record *other; // NULL where there is nothing fair to compare with
    const char *why_not; // set in that case
} Counterpart;

// The recording's record of the same mode, at the same knobs and the same size. `own` may be NULL.
Counterpart counterpart_in(const Recording *recording, const Record *own);

// How many times faster `one` is, by the figure on its lesson's ladder. NaN where either is NULL.
double speedup_over(const Record *one, const Record *other);

// Whether both records say which code they measured, and it is not the same.
bool records_differ_in_code(const Record *one, const Record *other);
