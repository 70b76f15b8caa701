// What each stage of a traced run in managed memory did, and a close-up of the add's page faults.
#include <string.h>

#include "app/lessons/vecadd/vecadd.h"

// When the first event of that name starts. Infinite where there is none.
static double start_of(const Trace *trace, const char *name) {
    for (const TraceEvent *e = trace->events; e < trace->events + trace->count; e++)
        if (strcmp(e->name, name) == 0)
            return e->start_ms;
    return INFINITY;
}

// A prefetch that comes before the fill is part of the fill, and its own stage is then empty.
static void find_stages(const Trace *trace, double rows[VECADD_STAGES][STAGE_COLUMNS]) {
    double end = 0;
    for (const TraceEvent *e = trace->events; e < trace->events + trace->count; e++)
        end = fmax(end, e->end_ms);
    double prefetch = start_of(trace, "prefetch a, b, c");
    const double starts[VECADD_STAGES] = {
        [STAGE_PREFETCH] = prefetch > start_of(trace, "initialise a, b") ? prefetch : INFINITY,
        [STAGE_ADD] = start_of(trace, "add"),
        [STAGE_READ] = fmin(start_of(trace, "prefetch c"), start_of(trace, "read c"))};
    for (int stage = VECADD_STAGES - 1; stage >= 0; stage--) {
        rows[stage][STAGE_END_MS] = end;
        rows[stage][STAGE_START_MS] = end = fmin(starts[stage], end);
    }
}

// The driver's clock and the GPU's differ a little, so what an event is counts for more than when it is.
static VecaddStage stage_of(const TraceEvent *e, double rows[VECADD_STAGES][STAGE_COLUMNS]) {
    bool prefetched = rows[STAGE_PREFETCH][STAGE_END_MS] > rows[STAGE_PREFETCH][STAGE_START_MS];
    if (e->kind == SPAN_TO_GPU)
        return prefetched ? STAGE_PREFETCH : STAGE_ADD;
    if (e->kind == SPAN_TO_CPU)
        return STAGE_READ;
    if (e->start_ms < rows[STAGE_FILL][STAGE_END_MS])
        return STAGE_FILL;
    return e->lane == LANE_GPU_FAULTS ? STAGE_ADD : STAGE_READ;
}

static void count_paging(const Trace *trace, double rows[VECADD_STAGES][STAGE_COLUMNS]) {
    for (const TraceEvent *e = trace->events; e < trace->events + trace->count; e++) {
        if (e->lane < LANE_MIGRATIONS)
            continue;
        double *row = rows[stage_of(e, rows)];
        row[e->lane == LANE_CPU_FAULTS ? STAGE_CPU_FAULTS : STAGE_GPU_FAULTS] += e->faults;
        row[STAGE_MOVES] += e->lane == LANE_MIGRATIONS;
        row[STAGE_BYTES] += (double)e->bytes;
    }
}

// From the first stop at or after `from_ms`, until the stop after the last that is wanted.
static void write_close_up(Record *record, const Trace *trace, double from_ms) {
    double rows[CLOSE_UP_ROWS][CLOSE_UP_COLUMNS];
    int count = 0, whole = 0, stops = 0; // the first `whole` rows leave out no move of any of their stops
    for (const TraceEvent *e = trace->events; e < trace->events + trace->count; e++) {
        bool is_stop = e->lane == LANE_GPU_FAULTS && e->start_ms >= from_ms;
        if (!is_stop && !(stops > 0 && e->kind == SPAN_TO_GPU))
            continue;
        whole = is_stop ? count : whole;
        stops += is_stop;
        if (stops > CLOSE_UP_STOPS || count == CLOSE_UP_ROWS) {
            count = whole;
            break;
        }
        const double row[CLOSE_UP_COLUMNS] = {e->start_ms, e->end_ms, e->faults, (double)e->bytes};
        memcpy(rows[count++], row, sizeof row);
    }
    record_set_series(record, figure_close_up, rows[0], count, CLOSE_UP_COLUMNS);
}

void stages_write(Record *record, const Trace *trace) {
    double rows[VECADD_STAGES][STAGE_COLUMNS] = {{0}};
    find_stages(trace, rows);
    count_paging(trace, rows);
    record_set_series(record, figure_stages, rows[0], VECADD_STAGES, STAGE_COLUMNS);

    // A short add has too few faults to pass over any.
    const double *add = rows[STAGE_ADD];
    double skipped = add[STAGE_GPU_FAULTS] > 8 * CLOSE_UP_STOPS ? 0.5 : 0;
    write_close_up(record, trace, add[STAGE_START_MS] + skipped * (add[STAGE_END_MS] - add[STAGE_START_MS]));
}
