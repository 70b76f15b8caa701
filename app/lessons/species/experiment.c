// What the driver needs to know about the forward pass.
#include "app/lessons/species/species.h"
#include "kernels/network/model.h"
#include "kernels/trace/trace.h"

// On the GPU a pass is many short launches, so the whole may take longer than one launch should.
static Shrink shrink(const Mode *mode) {
    return (Shrink){mode->gpus > 0 ? 300 : 600, 1, 1, .why = "to keep the lesson quick"};
}

static double pictures_per_s(const Run *run, double ms) {
    return 1000 * batch_size(run) / ms;
}

static void fill_row(const Case *point, const Measurement *result, double *row) {
    row[SWEEP_MS] = result->phase[0].median;
    row[SWEEP_PER_S] = pictures_per_s(&point->run, row[SWEEP_MS]);
}

// The CPU takes one picture at a time, whatever the batch.
static Sweep sweep(const Mode *mode) {
    static const double batches[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (Sweep){SPECIES_BATCH,   mode->gpus > 0 ? batches : NULL, G_N_ELEMENTS(batches),
                   .budget_ms = 20, .columns = BATCH_SWEEP_COLUMNS,  .fill_row = fill_row};
}

// Kernels end in the order of their launches, though one may start early. Without CUPTI the trace has only
// the whole pass.
static void set_launch_times(Record *record, const Trace *trace, const LaunchLog *log) {
    double rows[MOST_LAUNCHES][LAUNCH_COLUMNS], origin = NAN;
    int count = 0;
    for (const TraceEvent *event = trace->events; event < trace->events + trace->count; event++) {
        if (event->kind != SPAN_KERNEL)
            continue;
        origin = count == 0 ? event->start_ms : origin;
        if (count < log->count) {
            rows[count][LAUNCH_KIND] = log->kinds[count];
            rows[count][LAUNCH_START] = event->start_ms - origin;
            rows[count][LAUNCH_END] = event->end_ms - origin;
        }
        count++;
    }
    record_set_figure(record, figure_launches, log->count);
    record_set_series(record, figure_launch_times, rows[0], count == log->count ? count : 0, LAUNCH_COLUMNS);
}

static double traced_ms(const Record *record) {
    const Series *launches = record_series(record, figure_launch_times);
    return series_at(launches, launches->rows - 1, LAUNCH_END);
}

// Tracing can hold up the CPU, which widens the gaps. So of a few traced runs, this keeps the one whose
// length is nearest to the untraced time.
static bool trace_launches(Case *measured, Record *record, Error *error) {
    enum { TRACES = 3 };
    double median = record_figure(record, figure_median_ms);
    g_autoptr(Record) best = NULL;
    for (int i = 0; i < TRACES; i++) {
        g_autoptr(Record) traced = record_new(record->lesson, record->mode, &record->settings);
        Trace trace;
        if (!driver_trace(measured, false, traced, &trace, error))
            return false;
        set_launch_times(traced, &trace, species_launches(measured->buffers, &measured->run));
        g_free(trace.events);
        if (!best || fabs(traced_ms(traced) - median) < fabs(traced_ms(best) - median)) {
            record_unref(best);
            best = g_steal_pointer(&traced);
        }
    }
    g_array_set_size(record->spans, 0);
    record_inherit(record, best);
    return true;
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    const Weights *weights = model_weights(error);
    if (!weights)
        return false;
    double rate = pictures_per_s(&measured->run, record_figure(record, figure_median_ms));
    record_set_figure(record, figure_pictures_per_s, rate);
    record_set_figure(record, figure_gflop_per_s, rate * forward_operations(weights->layer_count) / 1e9);
    record_set_figure(record, figure_cosine, 1 - measured->check.error);
    return true;
}

const Experiment species_experiment = {
    .shrink = shrink, .sweep = sweep, .trace = trace_launches, .add_figures = add_figures};
