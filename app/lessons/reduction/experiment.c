// What the driver needs to know about the reduction.
#include "app/lessons/reduction/tree.h"
#include "app/measure/ceilings.h"

enum { OTHER_TYPE_BUDGET_MS = 20 };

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

// The same rung at the same size, on buffers that last only for this. A type with no room is left as NaN.
static bool measure_other_type(Case other, NumberType type, double *row, Error *error) {
    other.run.settings.value[REDUCTION_TYPE] = type;
    other.run.passed_before = true; // only its error is shown, so the exact check is left out
    other.rough = other.problem->timing == TIMED_ON_CPU;
    other.budget_ms = OTHER_TYPE_BUDGET_MS;
    Measurement result;
    bool measured = driver_open(&other, "other type", error) && driver_measure(&other, &result, error);
    driver_drop(other.driver, "other type");
    row[TYPE_MS] = measured ? result.phase[0].median : NAN;
    row[TYPE_ERROR] = measured ? other.check.error : NAN;
    if (measured && !result.ok)
        return fail(error, "the sum of the %ss is wrong",
                    reduction_lesson.knobs[REDUCTION_TYPE].choices[type]);
    return measured || error->refused;
}

static bool add_types(const Case *measured, Record *record, Error *error) {
    double rows[NUMBER_TYPES][TYPE_COLUMNS];
    NumberType own = sum_type(&measured->run);
    rows[own][TYPE_MS] = record_figure(record, figure_median_ms);
    rows[own][TYPE_ERROR] = measured->check.error;
    for (NumberType type = 0; type < NUMBER_TYPES; type++)
        if (type != own && !measure_other_type(*measured, type, rows[type], error))
            return false;
    record_set_series(record, figure_by_type, rows[0], NUMBER_TYPES, TYPE_COLUMNS);
    return true;
}

// The loop's total on its way is what it makes of the inputs up to there.
static bool add_running_total(const Case *measured, Record *record, Error *error) {
    double rows[TOTAL_ROWS][TOTAL_COLUMNS], true_sum = 0;
    size_t done = 0;
    for (int row = 0; row < TOTAL_ROWS; row++) {
        if (cancel_raised(measured->job->cancel))
            return fail(error, "cancelled");
        size_t count = sum_size(&measured->run) * (row + 1) / TOTAL_ROWS;
        true_sum += cpu_true_sum(measured->buffers, sum_type(&measured->run), done, count);
        done = count;
        rows[row][TOTAL_COUNT] = (double)count;
        rows[row][TOTAL_OF_LOOP] = cpu_sum_of_first(measured->buffers, &measured->run, count);
        rows[row][TOTAL_TRUE] = true_sum;
    }
    record_set_series(record, figure_running_total, rows[0], TOTAL_ROWS, TOTAL_COLUMNS);
    return true;
}

// These take many runs, so they are measured once, and each in a poll of its own after the first figures.
static bool add_slow_figures(const Case *measured, Record *record, Error *error) {
    bool is_loop = measured->problem == &sum_on_cpu, at_once = measured->job->kind == JOB_BENCH;
    bool lacks_total = is_loop && record_series(record, figure_running_total)->rows == 0;
    bool lacks_types = record_series(record, figure_by_type)->rows == 0;
    if (measured->job->without_sweeps || !record->ok)
        return true;
    if (job_wants_rough_result(measured->job)) {
        record->complete = false;
        return true;
    }
    if (lacks_total && !add_running_total(measured, record, error))
        return false;
    if (lacks_total && !at_once) {
        record->complete = false;
        return true;
    }
    return !lacks_types || add_types(measured, record, error);
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    record_set_figure(record, figure_relative_error, measured->check.error);
    record_set_figure(record, figure_exact_error, measured->check.exact_error);
    record_set_figure(record, figure_error_bound, measured->check.bound);
    tree_add_to_record(record);
    return add_slow_figures(measured, record, error);
}

const Experiment reduction_experiment = {
    .bytes = bytes_read, .shrink = shrink, .sweep = sweep, .add_figures = add_figures};
