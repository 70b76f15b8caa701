#include "app/measure/sampling.h"

#include "app/measure/gate.h"
#include "base/host.h"

enum { FEWEST_SAMPLES = 3, MOST_SAMPLES = 5000, WARM_UPS = 3, SHORT_SAMPLE_MS = 8, RETAKES = 2 };

// A short run that a frame fell into is taken again. A long one spans frames whenever it starts.
static bool take(const Job *job, const Benchmark *benchmark, double ms[MAX_PHASES], Error *error) {
    for (int attempt = 0;; attempt++) {
        if (cancel_raised(job->cancel))
            return fail(error, "cancelled");
        if (benchmark->reset && !benchmark->reset(benchmark->context, error))
            return false;
        if (benchmark->through_frames)
            return benchmark->sample(benchmark->context, ms, error);
        unsigned gap = gate_await_gap();
        if (!benchmark->sample(benchmark->context, ms, error))
            return false;
        if (gate_now() == gap || ms[0] > SHORT_SAMPLE_MS || attempt == RETAKES)
            return true;
    }
}

bool benchmark_measure(const Job *job, Benchmark benchmark, Measurement *result, Error *error) {
    double budget = benchmark.budget_ms > 0 ? benchmark.budget_ms : job->budget_ms, ms[MAX_PHASES] = {0};
    double start = host_now_ms();
    for (int run = 0; !benchmark.rough && run < WARM_UPS && (run == 0 || host_now_ms() - start < budget / 10);
         run++)
        if (!take(job, &benchmark, ms, error))
            return false;

    g_autofree double *samples = g_new(double, (size_t)MAX_PHASES *MOST_SAMPLES);
    int count = 0, next_look = benchmark.wanted_samples ? benchmark.wanted_samples : 21;
    int fewest = benchmark.rough ? 1 : FEWEST_SAMPLES;
    double end = host_now_ms() + (benchmark.rough ? budget / 4 : budget);
    while (count < fewest || (count < MOST_SAMPLES && host_now_ms() < end)) {
        if (!take(job, &benchmark, ms, error))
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
    return !benchmark.check || benchmark.check(benchmark.context, &result->ok, error);
}

bool benchmark_median(const Job *job, Benchmark benchmark, double *ms, Error *error) {
    Measurement result;
    if (!benchmark_measure(job, benchmark, &result, error))
        return false;
    *ms = result.phase[0].median;
    return true;
}
