#include "app/tracing/periods.h"

#include <math.h>

Periods *periods_new(void) {
    return g_array_new(false, false, sizeof(Interval));
}

void periods_add(Periods *periods, double start, double end, double reach) {
    Interval *last = periods->len > 0 ? period_at(periods, periods->len - 1) : NULL;
    if (last && start <= last->end + reach)
        last->end = fmax(last->end, end);
    else if (end > start)
        g_array_append_vals(periods, &(Interval){start, end}, 1);
}

Periods *periods_without(const Periods *periods, const Periods *removed) {
    Periods *rest = periods_new();
    unsigned next = 0;
    for (unsigned i = 0; i < periods->len; i++) {
        Interval left = *period_at(periods, i);
        while (next < removed->len && period_at(removed, next)->end <= left.start)
            next++;
        for (unsigned cut = next; cut < removed->len && period_at(removed, cut)->start < left.end; cut++) {
            periods_add(rest, left.start, period_at(removed, cut)->start, 0);
            left.start = period_at(removed, cut)->end;
        }
        periods_add(rest, left.start, left.end, 0);
    }
    return rest;
}

double periods_length(const Periods *periods) {
    double length = 0;
    for (unsigned i = 0; i < periods->len; i++)
        length += period_at(periods, i)->end - period_at(periods, i)->start;
    return length;
}
