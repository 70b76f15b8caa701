// Where each part of a, b and c is over time, worked out from a trace. A cell of the map stands for many
// pages, and shows where the middle one of them is.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/lessons/vecadd/vecadd.h"

typedef struct {
    double ms;
    int order, cell;
    Place place;
    bool only_if_untouched; // a fault on a page that is somewhere already is followed by its migration
} Change;

static void add_change(GArray *changes, double ms, int cell, Place place, bool only_if_untouched) {
    Change change = {ms, (int)changes->len, cell, place, only_if_untouched};
    g_array_append_val(changes, change);
}

// `from` and `to` are shares of the array. A copy sweeps its range evenly; other work counts at its end.
static void add_range(GArray *changes, const TraceEvent *e, int array, double from, double to, bool managed) {
    bool moved = e->kind == SPAN_TO_GPU || e->kind == SPAN_TO_CPU;
    Place place = e->kind == SPAN_TO_GPU     ? PLACE_MOVED_TO_GPU
                  : e->kind == SPAN_TO_CPU   ? PLACE_MOVED_TO_CPU
                  : e->kind == SPAN_CPU_WORK ? PLACE_CPU
                                             : PLACE_MADE_ON_GPU;
    for (int cell = 0; cell < PAGE_CELLS; cell++) {
        double through = ((cell + 0.5) / PAGE_CELLS - from) / (to - from);
        if (through >= 0 && through < 1)
            add_change(changes, moved ? e->start_ms + through * (e->end_ms - e->start_ms) : e->end_ms,
                       array * PAGE_CELLS + cell, place, managed && !moved);
    }
}

// A bit for each array that the event moves or writes, going by the name of the rung's range.
static unsigned arrays_of(const TraceEvent *e) {
    static const struct {
        const char *name;
        unsigned arrays;
    } ranges[] = {{"a", 1 << ARRAY_A},
                  {"b", 1 << ARRAY_B},
                  {"c", 1 << ARRAY_C},
                  {"add", 1 << ARRAY_C},
                  {"initialise a, b", 1 << ARRAY_A | 1 << ARRAY_B}};
    if (e->kind == SPAN_HOST_CALL) // any other call only queues work that has an event of its own
        return strcmp(e->name, "prefetch a, b, c") == 0 ? 1 << ARRAY_A | 1 << ARRAY_B | 1 << ARRAY_C : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        if (strcmp(e->name, ranges[i].name) == 0)
            return ranges[i].arrays;
    return 0;
}

static void add_event(GArray *changes, const TraceEvent *e, Chunk chunk, int array, const uint64_t *addresses,
                      double n) {
    if (arrays_of(e) & 1u << array) {
        double size =
            4 * ceil(n / (4 * chunk.count)); // a chunk is whole float4s, and the last may be shorter
        add_range(changes, e, array, chunk.index * size / n, fmin(1, (chunk.index + 1) * size / n),
                  addresses);
    }
    if (!addresses || e->lane < LANE_MIGRATIONS)
        return;
    double bytes = n * sizeof(float), from = (double)(int64_t)(e->address - addresses[array]) / bytes;
    if (e->kind != SPAN_FAULT)
        add_range(changes, e, array, from, from + (double)e->bytes / bytes, true);
    else if (from >= 0 && from < 1)
        add_change(changes, e->end_ms, array * PAGE_CELLS + (int)(from * PAGE_CELLS),
                   e->lane == LANE_CPU_FAULTS ? PLACE_CPU : PLACE_MADE_ON_GPU, true);
}

static int by_time(const void *a, const void *b) {
    const Change *x = a, *y = b;
    return x->ms != y->ms ? (x->ms > y->ms) - (x->ms < y->ms) : x->order - y->order;
}

void page_map_write(Record *record, const Trace *trace, const uint64_t *addresses, size_t n) {
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    for (int cell = 0; !addresses && cell < 2 * PAGE_CELLS; cell++)
        add_change(changes, 0, cell, PLACE_CPU, false);
    g_autofree Chunk *chunks = chunks_of_events(trace);
    for (int i = 0; i < trace->count; i++)
        for (int array = 0; array < VECADD_ARRAYS; array++)
            add_event(changes, &trace->events[i], chunks[i], array, addresses, (double)n);
    g_array_sort(changes, by_time);

    Place places[ALL_PAGE_CELLS] = {PLACE_NOWHERE};
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(double));
    for (unsigned i = 0; i < changes->len; i++) {
        Change change = g_array_index(changes, Change, i);
        if (places[change.cell] == change.place ||
            (change.only_if_untouched && places[change.cell] != PLACE_NOWHERE))
            continue;
        places[change.cell] = change.place;
        const double row[PAGE_COLUMNS] = {change.ms, change.cell, change.place};
        g_array_append_vals(rows, row, PAGE_COLUMNS);
    }
    record_set_series(record, figure_pages, (const double *)rows->data, (int)rows->len / PAGE_COLUMNS,
                      PAGE_COLUMNS);
}

void page_map_at(const Record *record, double ms, Place places[ALL_PAGE_CELLS]) {
    const Series *rows = record_series(record, figure_pages);
    for (int cell = 0; cell < ALL_PAGE_CELLS; cell++)
        places[cell] = PLACE_NOWHERE;
    for (int row = 0; series_at(rows, row, PAGE_MS) <= ms; row++)
        places[series_index(rows, row, PAGE_CELL, ALL_PAGE_CELLS)] =
            (Place)series_index(rows, row, PAGE_PLACE, PLACES);
}
