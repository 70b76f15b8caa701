// What the driver needs to know about the offload.
#include "app/lessons/offload/offload.h"
#include "base/host.h"

static void fill_row(G_GNUC_UNUSED const Case *point, const Measurement *result, double *row) {
    for (int cost = 0; cost < COSTS; cost++)
        row[FIRST_COST_COLUMN + cost] = result->phase[cost].median;
}

// The largest sizes are slow, and need no warming up after the smaller ones.
static Sweep sweep(G_GNUC_UNUSED const Mode *mode) {
    static const double sizes[OFFLOAD_POINTS] = {OFFLOAD_SMALLEST, 0x1p6,  0x1p8,  0x1p10,
                                                 0x1p12,           0x1p14, 0x1p16, 0x1p18,
                                                 0x1p20,           0x1p22, 0x1p24, OFFLOAD_LARGEST};
    return (Sweep){OFFLOAD_N,
                   sizes,
                   OFFLOAD_POINTS,
                   .budget_ms = 20,
                   .rough_from = 0x1p24,
                   .rough_budget_ms = 120,
                   .columns = FIRST_COST_COLUMN + COSTS,
                   .fill_row = fill_row};
}

static bool add_figures(Case *measured, Record *record, G_GNUC_UNUSED Error *error) {
    const Mode *mode = measured->run.mode;
    record_set_figure(record, figure_max_error, measured->check.error);
    record_set_figure(record, figure_error_bound, measured->check.bound);
    if (mode->gpus == 0)
        record_set_figure(record, figure_threads, rung_has_threads(mode) ? host_openmp_threads() : 1);
    return true;
}

const Experiment offload_experiment = {.phase_figures = {[COST_MALLOC] = figure_malloc_ms,
                                                         [COST_UPLOAD] = figure_upload_ms,
                                                         [COST_KERNEL] = figure_kernel_ms,
                                                         [COST_DOWNLOAD] = figure_download_ms,
                                                         [COST_FREE] = figure_free_ms},
                                       .count_gpu_by = &work_kernels_alone,
                                       .sweep = sweep,
                                       .add_figures = add_figures};
