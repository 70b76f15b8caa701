// What the driver needs to know about the reduction.
#include "app/lessons/reduction/reduction.h"
#include "app/measure/ceilings.h"

static double bytes_read(const Run *run) {
    return (double)sum_size(run) * (double)number_size(sum_type(run));
}

// Twice the size can take a compare-and-swap loop four times as long.
static Shrink shrink(const Mode *mode) {
    if (mode->gpus == 0 || !mode_has(mode, "adds", "one by one"))
        return (Shrink){0};
    return (Shrink){.limit_ms = 80, .first = 256, .power = 2, .why = "to keep one launch under 100 ms"};
}

static void fill_row(const Case *point, const Measurement *result, double *row) {
    row[SUM_RATE] = gb_per_s(bytes_read(&point->run), result->phase[0].median);
    row[SUM_ERROR] = point->check.error;
}

static Sweep sweep(G_GNUC_UNUSED const Mode *mode) {
    static const double sizes[] = {SUM_SMALLEST, 0x1p12, 0x1p14, 0x1p16,     0x1p18,
                                   0x1p20,       0x1p22, 0x1p24, SUM_LARGEST};
    return (Sweep){REDUCTION_N,         sizes, G_N_ELEMENTS(sizes), .budget_ms = 5, .columns = SUM_COLUMNS,
                   .fill_row = fill_row};
}

static bool add_figures(Case *measured, Record *record, G_GNUC_UNUSED Error *error) {
    record_set_figure(record, figure_relative_error, measured->check.error);
    record_set_figure(record, figure_exact_error, measured->check.exact_error);
    record_set_figure(record, figure_error_bound, measured->check.bound);
    tree_add_to_record(record);
    return true;
}

const Experiment reduction_experiment = {
    .bytes = bytes_read, .shrink = shrink, .sweep = sweep, .add_figures = add_figures};
