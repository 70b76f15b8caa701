// A sweep fills in over several polls, so that the screen has a rung's figures before its curve.
#include "app/measure/ceilings.h"
#include "app/measure/driver.h"
#include "base/host.h"

enum { SLICE_MS = 120 };

typedef struct {
    int done;
    bool ended;
    double rows[];
} SweepSoFar;

static bool measure_row(Case point, Sweep sweep, double value, double *row, Error *error) {
    point.run.settings.value[sweep.knob] = sweep.measure_row ? point.run.settings.value[sweep.knob] : value;
    point.run.passed_before = false;
    point.rough = sweep.rough_from > 0 && value >= sweep.rough_from;
    point.budget_ms = point.rough ? sweep.rough_budget_ms : sweep.budget_ms;
    row[0] = value;
    if (sweep.measure_row)
        return sweep.measure_row(&point, row, error);
    Measurement result;
    // A sweep over the size ends in time by itself.
    bool sweeps_size =
        sweep.knob == lesson_knob_index(point.job->lesson, lesson_size_knob(point.job->lesson));
    if (!(sweeps_size ? driver_open_for_run : driver_fit)(&point, error) ||
        !driver_measure(&point, &result, error))
        return false;
    if (!result.ok)
        return fail(error, "the result at %s=%.15g is wrong", point.job->lesson->knobs[sweep.knob].name,
                    value);
    if (sweep.fill_row)
        sweep.fill_row(&point, &result, row);
    else
        row[1] = gb_per_s(point.job->lesson->experiment->bytes(&point.run), result.phase[0].median);
    return true;
}

bool driver_sweep(const Case *measured, Sweep sweep, double largest_value, Record *record, Error *error) {
    const Job *job = measured->job;
    size_t columns = sweep.columns > 0 ? (size_t)sweep.columns : 2;
    g_autofree char *key = case_key(measured, sweep.knob), *name = g_strconcat("sweep of ", key, NULL);
    if (!driver_kept(measured->driver, name))
        driver_keep(measured->driver, name,
                    g_malloc0(sizeof(SweepSoFar) + sizeof(double) * sweep.count * columns), g_free);
    SweepSoFar *progress = driver_kept(measured->driver, name);

    double end = job->previous ? host_now_ms() + SLICE_MS : 0;
    while (!progress->ended && (job->kind == JOB_BENCH || host_now_ms() < end)) {
        double value = sweep.values[progress->done];
        bool has_row = value <= largest_value ? measure_row(*measured, sweep, value,
                                                            &progress->rows[progress->done * columns], error)
                                              : refuse(error, "one run would take too long");
        if (!has_row && !error->refused)
            return false;
        progress->done += has_row;
        progress->ended = !has_row || progress->done == sweep.count; // a value that is refused ends it
    }
    record_set_series(record, figure_sweep, progress->rows, progress->done, (int)columns);
    record->complete = record->complete && progress->ended;
    return true;
}
