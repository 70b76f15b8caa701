// What the driver needs to know about vector add.
#include "app/lessons/vecadd/vecadd.h"
#include "app/measure/ceilings.h"

static bool starts_rough(G_GNUC_UNUSED const Run *run) {
    return true;
}

// Copies and kernels may overlap in a run, so each is also timed without the other.
static bool add_figures_of_copies(Case subject, Record *record, Error *error) {
    double kernel_ms, both_ways_ms, budget_ms = subject.job->budget_ms / 5;
    subject.rough = false;
    if (!driver_median(subject, &addition_kernel_alone, budget_ms, &kernel_ms, error) ||
        !driver_median(subject, &addition_copies_alone, budget_ms, &both_ways_ms, error))
        return false;
    record_set_figure(record, figure_init_ms, copies_fill_ms(subject.buffers));
    record_set_figure(record, figure_kernel_ms, kernel_ms);
    record_set_figure(record, figure_both_ways_ms, both_ways_ms);
    record_set_figure(record, figure_limit_share, both_ways_ms / record_figure(record, figure_median_ms));
    return true;
}

// The one clock that all the rungs share. In managed memory it is a sum of medians, so that the stages on
// screen add up to it.
void vecadd_set_time_after_fill(Record *record) {
    double ms = record_figure(record, figure_median_ms);
    if (vecadd_is_managed(&record->lesson->modes[record->mode]))
        ms = fmax(0, record_figure(record, figure_prefetch_ms)) + record_figure(record, figure_kernel_ms) +
             record_figure(record, figure_read_ms);
    record_set_figure(record, figure_after_fill_ms, ms);
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    vecadd_set_time_after_fill(record);
    bool managed = vecadd_is_managed(measured->run.mode);
    if ((!managed && record->ok && !add_figures_of_copies(*measured, record, error)) ||
        (!measured->rough && !record_set_ceilings(record, measured->job, error)))
        return false;
    double bytes = VECADD_ARRAYS * sizeof(float) * (double)addition_size(&measured->run);
    double rate = gb_per_s(bytes, record_figure(record, figure_kernel_ms));
    record_set_figure(record, figure_gb_per_s, rate);
    if (managed)
        record_set_figure(record, figure_limit_share, rate / record_figure(record, figure_copy_gb_per_s));
    return true;
}

const Experiment vecadd_experiment = {.phase_figures = {[VECADD_INIT] = figure_init_ms,
                                                        [VECADD_PREFETCH] = figure_prefetch_ms,
                                                        [VECADD_ADD] = figure_kernel_ms,
                                                        [VECADD_READ] = figure_read_ms},
                                      .starts_rough = starts_rough,
                                      .before_measuring = vecadd_prepare_trace,
                                      .trace = vecadd_trace,
                                      .add_figures = add_figures};
