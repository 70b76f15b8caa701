// What the driver needs to know about the transfers.
#include <math.h>

#include "app/lessons/transfers/transfers.h"
#include "app/measure/ceilings.h"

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

static bool time_pinning(Case subject, double *ms, Error *error) {
    subject.problem = &pinning_both_arrays;
    bool timed = driver_open(&subject, "memory to pin", error) &&
                 driver_median(subject, subject.problem, 50, ms, error);
    driver_drop(subject.driver, "memory to pin");
    return timed;
}

static bool add_limits(const Case *measured, Record *record, Error *error) {
    const Mode *mode = measured->run.mode;
    if (!record_set_ceilings(record, measured->job, error))
        return false;
    // Mapped memory uses both directions at once, and copies one after the other.
    double up = bytes_one_way(&measured->run) / 1e6 / record_figure(record, figure_up_gb_per_s);
    double down = bytes_one_way(&measured->run) / 1e6 / record_figure(record, figure_down_gb_per_s);
    double least_ms = route_is_mapped(mode) ? fmax(up, down) : up + down;
    record_set_figure(record, figure_limit_share, least_ms / record_figure(record, figure_median_ms));

    double pin_ms = record_figure(record, figure_pin_ms);
    if (mode_has(mode, "route", "pinned copies") && isnan(pin_ms) && !time_pinning(*measured, &pin_ms, error))
        return false;
    record_set_figure(record, figure_pin_ms, pin_ms);
    return true;
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    if (*record_text(record, figure_kernel)) // the trace has named it after its range, which may say more
        record_set_text(record, figure_kernel, measured->problem->name);
    if (route_is_between_gpus(measured->run.mode))
        return true;
    record->complete = !job_wants_rough_result(measured->job); // the limits can wait for the next poll
    return !record->complete || add_limits(measured, record, error);
}

const Experiment transfers_experiment = {
    .bytes = bytes_both_ways,
    .phase_figures =
        {[TRIP_UP] = figure_upload_ms, [TRIP_KERNEL] = figure_kernel_ms, [TRIP_DOWN] = figure_download_ms},
    .sweep = sweep,
    .add_figures = add_figures};
