// What the driver needs to know about the histogram.
#include "app/lessons/histogram/histogram.h"
#include "app/measure/ceilings.h"
#include "app/measure/cpu_run.h"

enum { OTHER_INPUT_BUDGET_MS = 20, WATCHED_BYTES = 16384 };

static double bytes_read(const Run *run) {
    return count_size(run);
}

static Shrink shrink(const Mode *mode) {
    return usual_shrink(mode, 0x1p16, 1);
}

static Sweep sweep(G_GNUC_UNUSED const Mode *mode) {
    static const double sizes[] = {0x1p12, 0x1p14, 0x1p16, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26, 0x1p28};
    return (Sweep){HISTOGRAM_N, sizes, G_N_ELEMENTS(sizes), .budget_ms = 5};
}

void warp_atomics_add_to_record(Record *record) {
    Settings small = record->settings;
    small.value[HISTOGRAM_N] = WATCHED_BYTES;
    const json_t *requests = json_object_get(cpu_run_watch(record->lesson, record->mode, &small), "requests");
    double rows[WATCHED_ATOMICS][ATOMIC_COLUMNS];
    int count = 0;
    for (size_t i = 0; i < json_array_size(requests) && count < WATCHED_ATOMICS; i++) {
        const json_t *request = json_array_get(requests, i);
        if (!request_is(request, "shared", "atomic"))
            continue;
        rows[count][ATOMIC_WAYS] = request_number(request, "bank_conflict_ways");
        for (int lane = 0; lane < WARP_LANES; lane++)
            rows[count][ATOMIC_ADDRESSES + lane] = (double)request_element(request, lane) * BANK_BYTES;
        count++;
    }
    record_set_series(record, figure_warp_atomics, rows[0], count, ATOMIC_COLUMNS);
}

static void add_bins(const Run *run, Record *record) {
    const unsigned *counts = true_counts(count_input(run), count_size(run));
    double bins[BIN_COUNT];
    for (int bin = 0; bin < BIN_COUNT; bin++)
        bins[bin] = counts[bin];
    record_set_series(record, figure_bins, bins, BIN_COUNT, 1);
}

static bool measure_other_input(Case other, ByteInput input, double *rate, Error *error) {
    other.run.settings.value[HISTOGRAM_INPUT] = input;
    other.budget_ms = OTHER_INPUT_BUDGET_MS;
    Measurement result;
    if (!driver_fit(&other, error) || !driver_measure(&other, &result, error))
        return false;
    *rate = gb_per_s(bytes_read(&other.run), result.phase[0].median);
    return result.ok || fail(error, "the counts are wrong at input=%s",
                             histogram_lesson.knobs[HISTOGRAM_INPUT].choices[input]);
}

// The other inputs take a while, so they are measured once, and in a poll after the first figures.
static bool add_inputs(const Case *measured, Record *record, Error *error) {
    const Series *known = record_series(record, figure_by_input);
    if (measured->job->without_sweeps || !record->ok)
        return true;
    if (job_wants_rough_result(measured->job)) {
        record->complete = false;
        return true;
    }
    double rates[BYTE_INPUTS];
    for (ByteInput input = 0; input < BYTE_INPUTS; input++) {
        rates[input] = input == count_input(&measured->run) ? record_figure(record, figure_gb_per_s)
                                                            : series_at(known, (int)input, 0);
        if (isnan(rates[input]) && !measure_other_input(*measured, input, &rates[input], error))
            return false;
    }
    record_set_series(record, figure_by_input, rates, BYTE_INPUTS, 1);
    return true;
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    const Mode *mode = measured->run.mode;
    add_bins(&measured->run, record);
    if (mode_has(mode, "picture", "few copies") || mode_has(mode, "picture", "banks"))
        warp_atomics_add_to_record(record);
    return add_inputs(measured, record, error);
}

const Experiment histogram_experiment = {
    .bytes = bytes_read, .shrink = shrink, .sweep = sweep, .add_figures = add_figures};
