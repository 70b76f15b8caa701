// Sets of time, as arrays of Intervals that are in order and do not touch.
#pragma once

#include <glib.h>

#include "base/stats.h"

typedef GArray Periods;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Periods, g_array_unref)

Periods *periods_new(void);

// `start` may not be before that of the last one added. One that starts within `reach` of the last joins it.
void periods_add(Periods *periods, double start, double end, double reach);

// What is in the first and not in the second.
Periods *periods_without(const Periods *periods, const Periods *removed);

double periods_length(const Periods *periods);

static inline Interval *period_at(const Periods *periods, unsigned index) {
    return &g_array_index(periods, Interval, index);
}
