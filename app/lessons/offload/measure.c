#include <stdlib.h>
#include <string.h>

#include "app/lessons/offload/offload.h"
#include "app/measure/cache.h"
#include "app/measure/tracing.h"
#include "base/host.h"
#include "kernels/device/resources.h"

enum { IN_SLOT, OUT_SLOT, GPU_SLOT, LARGE = 1 << 24 };

typedef struct {
    const Job *job;
    void *resources; // NULL on the CPU
    Offload work;
    Judgement judgement;
} OffloadRun;

static bool reset(void *context, Error *error) {
    OffloadRun *e = context;
    return !e->resources || offload_kernels.reset(e->resources, &e->work, error);
}

static bool sample(void *context, double ms[MAX_PHASES], Error *error) {
    OffloadRun *e = context;
    if (e->resources)
        return offload_kernels.trip(e->resources, &e->work, ms, error);
    int repeats = e->work.mode == OFFLOAD_CPU ? repeats_for(e->work.n) : 1;
    double start = host_now_ms();
    for (int i = 0; i < repeats; i++)
        offload_on_cpu(&e->work);
    ms[COST_WHOLE] = (host_now_ms() - start) / repeats;
    return true;
}

static bool judge(OffloadRun *e, Error *error) {
    if (e->work.mode == OFFLOAD_RESIDENT && !offload_kernels.fetch(e->resources, &e->work, error))
        return false;
    e->judgement = offload_judge(&e->work);
    return true;
}

// Rounding can hide a lost element of a sum, so the same code also adds inputs that round nothing.
static bool check_exact_sum(OffloadRun e, bool *ok, Error *error) {
    double ms[MAX_PHASES];
    e.work.inputs = INPUTS_EXACT;
    numbers_fill(e.work.in, e.work.type, INPUTS_EXACT, e.work.n);
    bool ran = reset(&e, error) && sample(&e, ms, error) && judge(&e, error);
    numbers_fill(e.work.in, e.work.type, INPUTS_RANDOM, e.work.n);
    *ok = e.judgement.ok;
    return ran;
}

static bool check(void *context, bool *ok, Error *error) {
    OffloadRun *e = context;
    if (!judge(e, error))
        return false;
    *ok = e->judgement.ok;
    return !*ok || e->work.op != OP_SUM || check_exact_sum(*e, ok, error);
}

// The largest sizes are slow, and need no warming up after the smaller ones.
static bool measure_size(void *context, int point, double row[OLD_SWEEP_COLUMNS], Error *error) {
    OffloadRun e = *(OffloadRun *)context;
    e.work.n = point == 0 ? OFFLOAD_SMALLEST : (size_t)16 << 2 * point;
    Measurement result;
    Benchmark benchmark = {
        &e, sample, NULL, reset, .rough = e.work.n >= LARGE, .budget_ms = e.work.n >= LARGE ? 120 : 6};
    if (!benchmark_measure(e.job, benchmark, &result, error))
        return false;
    row[0] = (double)e.work.n;
    for (int cost = 0; cost < COSTS; cost++)
        row[FIRST_COST_COLUMN + cost] = result.phase[cost].median;
    return true;
}

static bool open_buffers(Cache *cache, OffloadRun *e, Error *error) {
    Offload largest = e->work;
    largest.n = e->job->without_sweeps ? largest.n : MAX(largest.n, OFFLOAD_LARGEST);
    for (int i = IN_SLOT; i <= (e->work.mode >= OFFLOAD_GPU ? GPU_SLOT : OUT_SLOT); i++) {
        Slot *slot = &cache->slots[i];
        if (!slot_holds(slot, i == GPU_SLOT ? resources_close : free, "%d %zu", largest.type, largest.n))
            slot->resources = i == GPU_SLOT ? offload_kernels.open(&largest, error)
                                            : numbers_on_host(largest.type, largest.n, error);
        if (!slot->resources)
            return false;
    }
    e->work.in = cache->slots[IN_SLOT].resources;
    e->work.out = memset(cache->slots[OUT_SLOT].resources, 0xff, e->work.n * number_size(e->work.type));
    e->resources = e->work.mode >= OFFLOAD_GPU ? cache->slots[GPU_SLOT].resources : NULL;
    return true;
}

bool offload_poll(void *cache, const Job *job, Record *record, Error *error) {
    static const Figure *const costs[COSTS] = {
        NULL, figure_malloc_ms, figure_upload_ms, figure_kernel_ms, figure_download_ms, figure_free_ms};
    const double *knob = job->settings.value;
    OffloadRun e = {
        job, .work = {(OffloadMode)job->mode, (OffloadOp)knob[OFFLOAD_OP], (NumberType)knob[OFFLOAD_TYPE],
                      job->mode >= OFFLOAD_GPU && knob[OFFLOAD_FAST_MATH] == 1, (size_t)knob[OFFLOAD_N]}};
    Benchmark benchmark = {&e, sample, check, reset};
    Measurement result;
    if (!open_buffers(cache, &e, error) || !benchmark_measure(job, benchmark, &result, error) ||
        (e.resources && cache_wants_trace(cache, job, record) &&
         !trace_benchmark(benchmark, false, record, NULL, error)))
        return false;
    record->ok = result.ok;
    record_set_summary(record, result.phase[COST_WHOLE]);
    for (int cost = COST_MALLOC; e.resources && cost < COSTS; cost++)
        record_set_figure(record, costs[cost], result.phase[cost].median);
    record_set_figure(record, figure_max_error, e.judgement.error);
    record_set_figure(record, figure_error_bound, e.judgement.bound);
    record_set_figure(record, figure_threads,
                      e.resources                ? NAN
                      : job->mode == OFFLOAD_CPU ? 1
                                                 : host_openmp_threads());
    g_autofree char *key = sweep_key(job, OFFLOAD_N);
    return cache_sweep(
        cache, job,
        (OldSweep){figure_sweep, key, OFFLOAD_POINTS, FIRST_COST_COLUMN + COSTS, &e, measure_size}, record,
        error);
}

double offload_crossover(const Series *challenger, const Series *holder) {
    if (challenger->rows < OFFLOAD_POINTS || holder->rows < OFFLOAD_POINTS)
        return NAN;
    double lead_after = NAN;
    for (int row = OFFLOAD_POINTS - 1; row >= 0; row--) {
        double lead =
            log(series_at(holder, row, FIRST_COST_COLUMN) / series_at(challenger, row, FIRST_COST_COLUMN));
        double size = series_at(holder, row, 0);
        if (lead <= 0)
            return isnan(lead_after)
                       ? INFINITY
                       : size * pow(series_at(holder, row + 1, 0) / size, lead / (lead - lead_after));
        lead_after = lead;
    }
    return 0;
}
