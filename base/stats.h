// Statistics that a stray slow sample does not move.
#pragma once

#include <stdbool.h>

typedef struct {
    int count;
    double median, p99;
    double spread; // half the distance between the quartiles, as a share of the median
} Summary;

// With no samples, the figures are NaN.
Summary summarise(const double *samples, int count);

// Whether more samples are unlikely to move the median by half a percent.
bool summary_is_stable(Summary summary);

typedef struct {
    double start, end;
} Interval;

// The length of their union: what at least one of them covers. It sorts them.
double intervals_covered(Interval *intervals, int count);
