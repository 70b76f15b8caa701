#include "base/stats.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static int rising(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double quantile(const double *sorted, int count, double share) {
    double place = share * (count - 1);
    int below = (int)place, above = MIN(below + 1, count - 1);
    return sorted[below] + (place - below) * (sorted[above] - sorted[below]);
}

Summary summarise(const double *samples, int count) {
    if (count == 0)
        return (Summary){0, NAN, NAN, NAN};
    g_autofree double *sorted = g_memdup2(samples, count * sizeof *samples);
    qsort(sorted, count, sizeof *sorted, rising);
    Summary summary = {count, quantile(sorted, count, 0.5), quantile(sorted, count, 0.99), 0};
    if (summary.median > 0)
        summary.spread = (quantile(sorted, count, 0.75) - quantile(sorted, count, 0.25)) / 2 / summary.median;
    return summary;
}

// For normal noise the median's standard error is 1.86 half-quartile-ranges over the root of the count.
bool summary_is_stable(Summary summary) {
    return summary.count > 1 && 1.86 * summary.spread / sqrt(summary.count) < 0.005;
}

static int by_start(const void *a, const void *b) {
    return rising(&((const Interval *)a)->start, &((const Interval *)b)->start);
}

double intervals_covered(Interval *intervals, int count) {
    if (count > 1)
        qsort(intervals, count, sizeof *intervals, by_start);
    double covered = 0, reached = -INFINITY;
    for (int i = 0; i < count; i++) {
        covered += fmax(0, intervals[i].end - fmax(intervals[i].start, reached));
        reached = fmax(reached, intervals[i].end);
    }
    return covered;
}
