#include "app/measure/harness.h"

#include "kernels/host/host.h"

enum { FEWEST_SAMPLES = 3, MOST_SAMPLES = 5000, WARM_UPS = 3 };

static double budget_of(const Job *job, const Trial *trial) {
    if (trial->budget_ms > 0)
        return trial->budget_ms;
    return job->kind == JOB_BENCH ? 1500 : 250;
}

static bool take(const Job *job, const Trial *trial, double ms[MAX_PHASES], Fault *fault) {
    if (cancel_raised(job->cancel))
        return fail(fault, "cancelled");
    return trial->sample(trial->context, ms, fault);
}

bool harness_measure(const Job *job, Trial trial, Measurement *result, Fault *fault) {
    double budget = budget_of(job, &trial), start = host_now_ms(), ms[MAX_PHASES] = {0};
    for (int run = 0; run < WARM_UPS && (run == 0 || host_now_ms() - start < budget / 10); run++)
        if (!take(job, &trial, ms, fault))
            return false;

    g_autofree double *samples = g_new(double, (size_t)MAX_PHASES *MOST_SAMPLES);
    int count = 0, next_look = trial.wanted_samples ? trial.wanted_samples : 21;
    start = host_now_ms();
    while (count < FEWEST_SAMPLES || (count < MOST_SAMPLES && host_now_ms() - start < budget)) {
        if (!take(job, &trial, ms, fault))
            return false;
        for (int phase = 0; phase < MAX_PHASES; phase++)
            samples[phase * MOST_SAMPLES + count] = ms[phase];
        if (++count < next_look)
            continue;
        if (summary_is_stable(summarise(samples, count)))
            break;
        next_look += next_look / 4 + 1;
    }
    for (ptrdiff_t phase = 0; phase < MAX_PHASES; phase++)
        result->phase[phase] = summarise(samples + phase * MOST_SAMPLES, count);
    result->ok = false;
    return !trial.check || trial.check(trial.context, &result->ok, fault);
}

void record_set_summary(Record *record, Summary summary) {
    record_set_figure(record, "median_ms", summary.median);
    record_set_figure(record, "spread", summary.spread);
    record_set_figure(record, "samples", summary.count);
}
