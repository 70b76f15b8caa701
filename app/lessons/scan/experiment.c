// What the driver needs to know about the scan.
#include "app/lessons/scan/scan.h"
#include "app/measure/cpu_run.h"

static double bytes_moved(const Run *run) {
    return 2.0 * sizeof(unsigned) * scan_size(run);
}

static Shrink shrink(const Mode *mode) {
    return usual_shrink(mode, 0x1p16, 1);
}

static Sweep sweep(G_GNUC_UNUSED const Mode *mode) {
    static const double sizes[] = {0x1p10, 0x1p12, 0x1p14, 0x1p16, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26};
    return (Sweep){SCAN_N, sizes, G_N_ELEMENTS(sizes), .budget_ms = 5};
}

// A step is a launch. A lane that stores one place, after it has loaded another, has added that one.
static void add_additions(GArray *rows, const json_t *requests, size_t store_index) {
    const json_t *store = json_array_get(requests, store_index);
    for (size_t i = 0; i < store_index; i++) {
        const json_t *load = json_array_get(requests, i);
        if (!request_is(load, "global", "load") ||
            request_number(load, "launch") != request_number(store, "launch"))
            continue;
        for (int lane = 0; lane < NETWORK_WIDTH; lane++) {
            long from = request_element(load, lane), to = request_element(store, lane);
            const double row[ADDITION_COLUMNS] = {request_number(store, "launch"), (double)from, (double)to};
            if (from >= 0 && from != to)
                g_array_append_vals(rows, row, ADDITION_COLUMNS);
        }
    }
}

void network_add_to_record(Record *record) {
    const Settings small = {{[SCAN_N] = NETWORK_WIDTH}};
    const json_t *requests = json_object_get(cpu_run_watch(record->lesson, record->mode, &small), "requests");
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < json_array_size(requests); i++)
        if (request_is(json_array_get(requests, i), "global", "store"))
            add_additions(rows, requests, i);
    record_set_series(record, figure_network, (const double *)rows->data, (int)rows->len / ADDITION_COLUMNS,
                      ADDITION_COLUMNS);
}

static bool add_figures(Case *measured, Record *record, G_GNUC_UNUSED Error *error) {
    if (mode_has(measured->run.mode, "picture", "network"))
        network_add_to_record(record);
    return true;
}

const Experiment scan_experiment = {
    .bytes = bytes_moved, .shrink = shrink, .sweep = sweep, .add_figures = add_figures};
