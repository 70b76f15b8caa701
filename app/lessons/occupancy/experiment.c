// What the driver needs to know about the occupancy lesson.
#include "app/lessons/occupancy/occupancy.h"
#include "app/measure/ceilings.h"
#include "app/measure/cpu_run.h"

static double bytes_moved(const Run *run) {
    return 2 * sizeof(float) * run->settings.value[OCCUPANCY_N];
}

static Shrink shrink(const Mode *mode) {
    return usual_shrink(mode, 4096, 1);
}

static void fill_row(const Case *point, const Measurement *result, double *row) {
    row[SWEPT_RATE] = gb_per_s(bytes_moved(&point->run), result->phase[0].median);
    row[SWEPT_OCCUPANCY] = occupancy_allowed(point->buffers, &point->run);
}

static Sweep sweep(const Mode *mode) {
    static const double few_floats[] = {16, 64, 256, 1024, 4096, 16384};
    int swept = occupancy_swept_knob(mode);
    const Knob *knob = &occupancy_lesson.knobs[swept];
    Sweep rule = {
        swept, knob->steps, knob->step_count, .budget_ms = 8, .columns = SWEPT_COLUMNS, .fill_row = fill_row};
    if (swept == OCCUPANCY_N) {
        rule.values = few_floats;
        rule.count = G_N_ELEMENTS(few_floats);
    }
    return rule;
}

// What warp 0 loads before its first store, on the CPU runner.
static void add_loads_in_flight(Record *record) {
    Settings small = record->settings;
    small.value[OCCUPANCY_N] = fmin(small.value[OCCUPANCY_N], 8192); // what one block of a large grid covers
    small.value[OCCUPANCY_SHARED] = 0;
    const json_t *requests = json_object_get(cpu_run_watch(record->lesson, record->mode, &small), "requests");
    int loads = 0;
    while (request_is(json_array_get(requests, loads), "global", "load"))
        loads++;
    if (loads == 0)
        return;
    record_set_figure(record, figure_loads_in_flight, loads);
    record_set_figure(record, figure_load_bytes, request_number(json_array_get(requests, 0), "width"));
}

// The blocks are watched once, so that their picture stands still.
static bool add_figures(Case *measured, Record *record, Error *error) {
    if (!record->ok || record_series(record, figure_moments)->rows > 0)
        return true;
    Placement placement;
    if (!watch_blocks(measured->buffers, &measured->run, &placement, error))
        return false;
    placement_add_to_record(&placement, record);
    g_free(placement.stamps);
    add_loads_in_flight(record);
    return true;
}

const Experiment occupancy_experiment = {
    .bytes = bytes_moved, .shrink = shrink, .sweep = sweep, .add_figures = add_figures};
