// What the driver needs to know about the transfers.
#include <math.h>

#include "app/lessons/transfers/transfers.h"
#include "app/measure/ceilings.h"

enum { SIDE_BUDGET_MS = 50 }; // for each measurement besides the trip itself

static double bytes_one_way(const Run *run) {
    return (double)trip_size(run) * sizeof(float);
}

static double bytes_both_ways(const Run *run) {
    return 2 * bytes_one_way(run);
}

// The sweeps of several rungs may be under way at once, so each keeps its own buffers until its last size.
static bool measure_link(Case *point, double *row, Error *error) {
    g_autofree char *buffers = g_strconcat("link of ", point->run.mode->name, NULL);
    double *n = &point->run.settings.value[TRANSFERS_N], up_ms, down_ms;
    point->problem = &link_upload;
    *n = (double)LINK_LARGEST / sizeof(float);
    if (!driver_open(point, buffers, error))
        return false;
    *n = row[LINK_BYTES] / sizeof(float);
    if (!driver_median(*point, &link_upload, point->budget_ms, &up_ms, error) ||
        !driver_median(*point, &link_download, point->budget_ms, &down_ms, error))
        return false;
    row[LINK_UP] = gb_per_s(row[LINK_BYTES], up_ms);
    row[LINK_DOWN] = gb_per_s(row[LINK_BYTES], down_ms);
    if (row[LINK_BYTES] == LINK_LARGEST)
        driver_drop(point->driver, buffers);
    return true;
}

static Sweep sweep(const Mode *mode) {
    static const double bytes[] = {LINK_SMALLEST, 0x1p13, 0x1p14, 0x1p15, 0x1p16,      0x1p17,
                                   0x1p18,        0x1p19, 0x1p20, 0x1p21, 0x1p22,      0x1p23,
                                   0x1p24,        0x1p25, 0x1p26, 0x1p27, LINK_LARGEST};
    if (route_is_between_gpus(mode))
        return (Sweep){0};
    return (Sweep){TRANSFERS_N,
                   bytes,
                   G_N_ELEMENTS(bytes),
                   .budget_ms = 8,
                   .columns = LINK_COLUMNS,
                   .measure_row = measure_link};
}

static bool add_limit(const Case *measured, Record *record, Error *error) {
    if (!record_set_ceilings(record, measured->job, error))
        return false;
    // Mapped memory uses both directions at once, in every pass. Copies use one after the other, once.
    double up = bytes_one_way(&measured->run) / 1e6 / record_figure(record, figure_up_gb_per_s);
    double down = bytes_one_way(&measured->run) / 1e6 / record_figure(record, figure_down_gb_per_s);
    double least_ms =
        route_is_mapped(measured->run.mode) ? trip_passes(&measured->run) * fmax(up, down) : up + down;
    record_set_figure(record, figure_limit_share, least_ms / record_figure(record, figure_median_ms));
    return true;
}

// A record starts from the one before it, so this and the next two are measured only once.
static bool add_pinning(Case subject, Record *record, Error *error) {
    double ms = record_figure(record, figure_pin_ms);
    bool timed = true;
    if (mode_has(subject.run.mode, "route", "pinned copies") && isnan(ms)) {
        subject.problem = &pinning_both_arrays;
        timed = driver_open(&subject, "memory to pin", error) &&
                driver_median(subject, subject.problem, SIDE_BUDGET_MS, &ms, error);
        driver_drop(subject.driver, "memory to pin");
    }
    record_set_figure(record, figure_pin_ms, ms);
    return timed;
}

// A copy from pageable memory holds the CPU until it is done. One from pinned memory is only queued.
static bool add_cpu_held_share(Case subject, Record *record, Error *error) {
    if (route_is_mapped(subject.run.mode) || !isnan(record_figure(record, figure_cpu_held_share)))
        return true;
    subject.problem = &reversal_on_cpu_clock;
    subject.budget_ms = SIDE_BUDGET_MS;
    Measurement result;
    if (!driver_measure(&subject, &result, error))
        return false;
    double held_ms = result.phase[TRIP_UP].median + result.phase[TRIP_DOWN].median;
    record_set_figure(record, figure_cpu_held_share, fmin(1, held_ms / result.phase[0].median));
    return true;
}

// This shows from how many passes on mapped memory loses to pinned copies.
static bool add_trip_by_passes(Case subject, Record *record, Error *error) {
    if (subject.job->without_sweeps || mode_has(subject.run.mode, "route", "pageable copies") ||
        record_series(record, figure_trip_by_passes)->rows > 0)
        return true;
    double rows[PASSES_ROWS][PASSES_COLUMNS];
    for (int row = 0; row < PASSES_ROWS; row++) {
        rows[row][PASSES_COUNT] = subject.run.settings.value[TRANSFERS_PASSES] = 1 << row;
        if (!driver_median(subject, subject.problem, SIDE_BUDGET_MS, &rows[row][PASSES_MS], error))
            return false;
    }
    record_set_series(record, figure_trip_by_passes, rows[0], PASSES_ROWS, PASSES_COLUMNS);
    return true;
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    if (*record_text(record, figure_kernel)) // the trace has named it after its range, which may say more
        record_set_text(record, figure_kernel, measured->problem->name);
    if (route_is_between_gpus(measured->run.mode))
        return true;
    record->complete = !job_wants_rough_result(measured->job); // the rest can wait for the next poll
    if (!record->complete || !record->ok)
        return true;
    return add_limit(measured, record, error) && add_pinning(*measured, record, error) &&
           add_cpu_held_share(*measured, record, error) && add_trip_by_passes(*measured, record, error);
}

const Experiment transfers_experiment = {
    .bytes = bytes_both_ways,
    .phase_figures =
        {[TRIP_UP] = figure_upload_ms, [TRIP_KERNEL] = figure_kernel_ms, [TRIP_DOWN] = figure_download_ms},
    .count_gpu_by = &reversal_kernels_alone,
    .sweep = sweep,
    .add_figures = add_figures};
