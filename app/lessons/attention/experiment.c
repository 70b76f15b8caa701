// What the driver needs to know about attention.
#include "app/lessons/attention/attention.h"

// A rung that stores its scores makes several launches for each group of heads, so its run may be longer.
static Shrink shrink(const Mode *mode) {
    return stores_scores(mode) ? (Shrink){400, 256, 2, 64, "to keep it under half a second"}
                               : (Shrink){90, 256, 2, 64, "to keep it under 100 ms"};
}

static double tflop_per_s(const Run *run, double ms) {
    return attention_operations(sequence_length(run)) / ms / 1e9;
}

static bool measure_length(Case *point, double *row, Error *error) {
    point->run.settings.value[ATTENTION_N] = row[SWEEP_N];
    Measurement result;
    if (!driver_fit(point, error))
        return false;
    if (sequence_length(&point->run) < row[SWEEP_N])
        return refuse(error, "one run would take too long");
    if (!driver_measure(point, &result, error))
        return false;
    if (!result.ok)
        return fail(error, "the result at n=%.0f is wrong", row[SWEEP_N]);
    row[SWEEP_TFLOP_PER_S] = tflop_per_s(&point->run, result.phase[0].median);
    row[SWEEP_MEMORY] = attention_facts(point->buffers).memory_bytes;
    double traffic;
    if (!driver_read_counter(point, figure_dram_bytes, &traffic, error))
        return false;
    row[SWEEP_TRAFFIC] = isnan(traffic) ? 0 : traffic;
    return true;
}

static Sweep sweep(G_GNUC_UNUSED const Mode *mode) {
    static const double lengths[] = {256, 512, 1024, 2048, 4096, 8192};
    return (Sweep){ATTENTION_N,
                   lengths,
                   G_N_ELEMENTS(lengths),
                   .budget_ms = 10,
                   .rough_from = 4096,
                   .rough_budget_ms = 10,
                   .columns = SWEEP_COLUMNS,
                   .measure_row = measure_length};
}

static bool add_figures(Case *measured, Record *record, G_GNUC_UNUSED Error *error) {
    const Run *run = &measured->run;
    AttentionFacts facts = attention_facts(measured->buffers);
    double rate = tflop_per_s(run, record_figure(record, figure_median_ms));
    record_set_figure(record, figure_tflop_per_s, rate);
    record_set_figure(record, figure_gflop_per_s, 1000 * rate);
    record_set_figure(record, figure_relative_error, measured->check.error);
    record_set_figure(record, figure_error_bound, measured->check.bound);
    record_set_figure(record, figure_memory_bytes, facts.memory_bytes);
    record_set_figure(record, figure_largest_score, facts.largest_score);
    record_set_figure(record, figure_heads_at_once,
                      stores_scores(run->mode) ? heads_that_fit(sequence_length(run)) : 0);
    if (mode_has(run->mode, "needs", "tensor-cores"))
        record_set_text(record, figure_tensor_instruction, facts.tensor_instruction);
    return true;
}

const Experiment attention_experiment = {.shrink = shrink, .sweep = sweep, .add_figures = add_figures};
