#include <stdlib.h>

#include "app/lessons/reduction/reduction.h"
#include "app/measure/cache.h"
#include "app/measure/ceilings.h"
#include "app/measure/tracing.h"
#include "base/host.h"

// Doubling the size of a compare-and-swap loop can take four times as long, and a launch must stay under 100
// ms.
enum { LONGEST_BEFORE_DOUBLING_MS = 20, FIRST_ATOMIC_SIZE = 256 };

typedef struct {
    const Job *job;
    NumberType type;
    void *resources; // or on the CPU, the numbers
    ReduceRun run;
    size_t largest; // that a sweep may try
    Sum sum;
    Judgement timed, exact; // of the sum of the random inputs, and of the exact ones
    bool exact_is_known;    // it passed at these knobs before, and refilling a long array is slow
} Summing;

static bool reset(void *context, Error *error) {
    Summing *s = context;
    return s->run.mode == REDUCE_CPU || reduction_kernels.prepare(s->resources, s->run, error);
}

static bool sample(void *context, double ms[MAX_PHASES], Error *error) {
    Summing *s = context;
    if (s->run.mode != REDUCE_CPU)
        return reduction_kernels.timed(s->resources, s->run, ms, error);
    int repeats = repeats_for(s->run.n);
    double start = host_now_ms();
    for (int i = 0; i < repeats; i++)
        s->sum = reduce_on_cpu(s->type, s->resources, s->run.n);
    ms[0] = (host_now_ms() - start) / repeats;
    return true;
}

static bool sample_traced(void *context, G_GNUC_UNUSED double ms[MAX_PHASES], Error *error) {
    Summing *s = context;
    return reduction_kernels.traced(s->resources, s->run, error);
}

static bool judge(Summing *s, Inputs inputs, Judgement *judgement, Error *error) {
    if (s->run.mode != REDUCE_CPU && !reduction_kernels.last_sum(s->resources, &s->sum, error))
        return false;
    *judgement = judge_sum(s->type, inputs, s->run.n, s->sum);
    return true;
}

static bool fill(Summing *s, Inputs inputs, Error *error) {
    if (s->run.mode != REDUCE_CPU)
        return reduction_kernels.fill(s->resources, inputs, s->run.n, error);
    numbers_fill(s->resources, s->type, inputs, s->run.n);
    return true;
}

// Rounding can hide a lost element, and with one accumulator it can hide anything. So the same code also adds
// inputs that round nothing.
static bool check(void *context, bool *ok, Error *error) {
    Summing *s = context;
    double ms[MAX_PHASES];
    if (!judge(s, INPUTS_RANDOM, &s->timed, error))
        return false;
    if (s->exact_is_known) {
        s->exact = (Judgement){.ok = true};
    } else {
        bool ran = fill(s, INPUTS_EXACT, error) && reset(s, error) && sample(s, ms, error) &&
                   judge(s, INPUTS_EXACT, &s->exact, error);
        if (!fill(s, INPUTS_RANDOM, error) || !ran)
            return false;
    }
    *ok = s->timed.ok && s->exact.ok;
    return true;
}

// Grows the size towards `wanted` for as long as one launch stays short.
static bool fit_atomics(Summing s, size_t wanted, size_t *fitted, Error *error) {
    double ms[MAX_PHASES];
    for (s.run.n = MIN(wanted, FIRST_ATOMIC_SIZE); s.run.n < wanted; s.run.n = MIN(wanted, 2 * s.run.n)) {
        if (!reset(&s, error) || !sample(&s, ms, error))
            return false;
        if (ms[0] > LONGEST_BEFORE_DOUBLING_MS &&
            s.run.n > FIRST_ATOMIC_SIZE) // the first launch loads the kernel
            break;
    }
    *fitted = s.run.n;
    return true;
}

static double rate_of(const Summing *s, double ms) {
    return gb_per_s((double)s->run.n * (double)number_size(s->type), ms);
}

static bool measure_size(void *context, int point, double row[MAX_SWEEP_COLUMNS], Error *error) {
    Summing s = *(Summing *)context;
    s.run.n = (size_t)SUM_SMALLEST << 2 * point;
    s.exact_is_known = false;
    if (s.run.n > s.largest)
        return refuse(error, "one launch would take too long");
    Measurement result;
    if (!benchmark_measure(s.job, (Benchmark){&s, sample, check, reset, .budget_ms = 5}, &result, error))
        return false;
    row[SUM_SIZE] = (double)s.run.n;
    row[SUM_RATE] = rate_of(&s, result.phase[0].median);
    row[SUM_ERROR] = s.timed.error;
    return result.ok || fail(error, "the sum of %zu elements is wrong", s.run.n);
}

static bool watch(Record *record, Error *error) {
    TreeCell tree[TREE_LEVELS][TREE_WIDTH];
    if (!reduction_kernels.watch((ReduceMode)record->mode, tree, error))
        return false;
    double rows[TREE_LEVELS * TREE_WIDTH][3];
    for (int i = 0; i < TREE_LEVELS * TREE_WIDTH; i++) {
        TreeCell cell = tree[i / TREE_WIDTH][i % TREE_WIDTH];
        rows[i][0] = cell.thread;
        rows[i][1] = cell.source;
        rows[i][2] = cell.value;
    }
    record_set_series(record, "tree", rows[0], TREE_LEVELS * TREE_WIDTH, 3);
    return true;
}

static bool open_numbers(Cache *cache, Summing *s, Error *error) {
    bool on_cpu = s->run.mode == REDUCE_CPU;
    size_t capacity = s->job->without_sweeps ? s->run.n : MAX(s->run.n, SUM_LARGEST);
    Slot *slot = &cache->slots[on_cpu];
    if (!slot_holds(slot, on_cpu ? free : resources_close, "%d %zu", s->type, capacity))
        slot->resources = (on_cpu ? numbers_on_host : reduction_kernels.open)(s->type, capacity, error);
    s->resources = slot->resources;
    s->largest = capacity;
    return s->resources && (s->run.mode != REDUCE_ATOMIC || fit_atomics(*s, capacity, &s->largest, error));
}

static bool add_gpu_findings(Cache *cache, Summing *s, Record *record, Error *error) {
    if ((reduction_has_tree(record->mode) && record_series(record, "tree")->rows == 0 &&
         !watch(record, error)) ||
        (cache_wants_trace(cache, s->job, record) &&
         !trace_benchmark((Benchmark){s, sample_traced, NULL, reset}, false, record, NULL, error)) ||
        !record_set_ceilings(record, s->job, error))
        return false;
    record_set_figure(record, "kernel_ms", record_figure(record, "median_ms"));
    record_set_figure(record, "limit_share",
                      record_figure(record, "gb_per_s") / record_figure(record, "copy_gb_per_s"));
    return true;
}

bool reduction_poll(void *cache, const Job *job, Record *record, Error *error) {
    const double *knob = job->settings.value;
    Summing s = {job, (NumberType)knob[REDUCTION_TYPE],
                 .run = {(ReduceMode)job->mode, (size_t)knob[REDUCTION_N], (int)knob[REDUCTION_BLOCK],
                         knob[REDUCTION_ADD] == 1}};
    if (!open_numbers(cache, &s, error))
        return false;
    s.run.n = MIN(s.run.n, s.largest);
    s.exact_is_known = job->previous && job->previous->ok;
    Measurement result;
    if (!benchmark_measure(job, (Benchmark){&s, sample, check, reset}, &result, error))
        return false;
    record->ok = result.ok;
    record_set_summary(record, result.phase[0]);
    record_set_figure(record, "gb_per_s", rate_of(&s, result.phase[0].median));
    record_set_figure(record, "relative_error", s.timed.error);
    record_set_figure(record, "exact_error", s.exact.error);
    // With one accumulator, the bound on rounding can be over 1, which says nothing.
    record_set_figure(record, "error_bound",
                      reduction_has_one_accumulator(job->mode) ? s.exact.bound : s.timed.bound);
    record_set_size_used(record, knob[REDUCTION_N], (double)s.run.n, "to keep one launch under 100 ms");
    if (job->mode != REDUCE_CPU && !add_gpu_findings(cache, &s, record, error))
        return false;
    g_autofree char *key = sweep_key(job, REDUCTION_N);
    return cache_sweep(cache, job, (Sweep){"sweep", key, SUM_POINTS, SUM_COLUMNS, &s, measure_size}, record,
                       error);
}
