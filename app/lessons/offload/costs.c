// What the screens take from a record. The sweep measures the chosen size a second time, and more briefly.
// The record's own figures take that row's place, so that one size never has two times.
#include "app/lessons/offload/offload.h"

const Ink cost_inks[COSTS] = {INK_TEXT, INK_MUTED, INK_TO_GPU, INK_KERNEL, INK_TO_CPU, INK_MUTED};
const char *const cost_names[COSTS] = {"", "cudaMalloc", "upload", "kernel", "download", "cudaFree"};

static Costs costs_from(const double ms[COSTS]) {
    Costs costs = {ms[COST_WHOLE]};
    double sum = 0;
    for (int cost = COST_MALLOC; cost < COSTS; cost++)
        sum += fmax(0, ms[cost]);
    for (int cost = COST_MALLOC; sum > 0 && cost < COSTS; cost++)
        costs.share[cost] = fmax(0, ms[cost]) / sum;
    return costs;
}

Costs costs_of(const Record *record) {
    double ms[COSTS] = {record_figure(record, figure_median_ms)};
    for (int cost = COST_MALLOC; cost < COSTS; cost++)
        ms[cost] = record_figure(record, offload_experiment.phase_figures[cost]);
    return costs_from(ms);
}

Costs costs_in_row(const Record *record, int row) {
    const Series *sweep = record_series(record, figure_sweep);
    if (record && series_at(sweep, row, 0) == record->settings.value[OFFLOAD_N])
        return costs_of(record);
    double ms[COSTS];
    for (int cost = 0; cost < COSTS; cost++)
        ms[cost] = series_at(sweep, row, FIRST_COST_COLUMN + cost);
    return costs_from(ms);
}

static void add_time(Curve *curve, double n, double ms) {
    if (n >= 1 && ms > 0)
        curve_add(curve, n, ms);
}

Curve time_curve(const Record *record) {
    Curve curve = {0};
    if (!record)
        return curve;
    const Series *sweep = record_series(record, figure_sweep);
    double chosen = record->settings.value[OFFLOAD_N];
    int rows = MIN(sweep->rows, OFFLOAD_POINTS), row = 0;
    for (; row < rows && series_at(sweep, row, 0) < chosen; row++)
        add_time(&curve, series_at(sweep, row, 0), costs_in_row(record, row).whole_ms);
    add_time(&curve, chosen, record_figure(record, figure_median_ms));
    for (; row < rows; row++)
        if (series_at(sweep, row, 0) > chosen)
            add_time(&curve, series_at(sweep, row, 0), costs_in_row(record, row).whole_ms);
    return curve;
}

double offload_crossover(const Curve *challenger, const Curve *holder) {
    const double clear_lead = log(1.05);
    int shared = 0; // a slow rung's sweep ends early
    while (shared < MIN(challenger->count, holder->count) &&
           challenger->points[shared].x == holder->points[shared].x)
        shared++;
    if (shared < 2)
        return NAN;
    if (log(holder->points[shared - 1].y / challenger->points[shared - 1].y) < clear_lead)
        return INFINITY;
    double lead_after = NAN;
    for (int i = shared - 1; i >= 0; i--) {
        double lead = log(holder->points[i].y / challenger->points[i].y), size = holder->points[i].x;
        if (lead <= 0)
            return size * pow(holder->points[i + 1].x / size, lead / (lead - lead_after));
        lead_after = lead;
    }
    return 0;
}
