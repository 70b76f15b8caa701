#include "app/lessons/memory/memory.h"
#include "app/measure/cache.h"
#include "app/measure/ceilings.h"
#include "app/measure/tracing.h"

typedef struct {
    const Job *job;
    void *resources;
    Access access;
} Move;

static bool reset(void *context, Error *error) {
    Move *move = context;
    return memory_kernels.prepare(move->resources, move->access, error);
}

static bool sample(void *context, double ms[MAX_PHASES], Error *error) {
    Move *move = context;
    return memory_kernels.timed(move->resources, move->access, ms, error);
}

static bool sample_traced(void *context, G_GNUC_UNUSED double ms[MAX_PHASES], Error *error) {
    Move *move = context;
    return memory_kernels.traced(move->resources, move->access, error);
}

static bool check(void *context, bool *ok, Error *error) {
    Move *move = context;
    return memory_kernels.check(move->resources, move->access, ok, error);
}

static double rate_of(const Move *move, double ms) {
    return gb_per_s(2.0 * sizeof(float) * (double)move->access.count, ms);
}

static bool measure_step(void *context, int point, double row[OLD_SWEEP_COLUMNS], Error *error) {
    Move move = *(Move *)context;
    Settings settings = move.job->settings;
    int knob = memory_swept_knob(move.job->mode);
    row[0] = settings.value[knob] = memory_lesson.knobs[knob].steps[point];
    move.access = memory_access(move.job->mode, &settings);
    double ms;
    if (!benchmark_median(move.job, (Benchmark){&move, sample, NULL, reset, .budget_ms = 8}, &ms, error))
        return false;
    row[1] = rate_of(&move, ms);
    return true;
}

bool memory_poll(void *context, const Job *job, Record *record, Error *error) {
    Cache *cache = context;
    const Knob *sizes = &memory_lesson.knobs[MEMORY_N];
    double capacity =
        fmax(job->settings.value[MEMORY_N], job->without_sweeps ? 0 : sizes->steps[sizes->step_count - 1]);
    Slot *slot = &cache->slots[0];
    if (!slot_holds(slot, resources_close, "%.0f", capacity))
        slot->resources = memory_kernels.open((size_t)capacity, error);
    Move move = {job, slot->resources, memory_access(job->mode, &job->settings)};
    Measurement result;
    if (!slot->resources ||
        !benchmark_measure(job, (Benchmark){&move, sample, check, reset}, &result, error) ||
        (cache_wants_trace(cache, job, record) &&
         !trace_benchmark((Benchmark){&move, sample_traced, NULL, reset}, false, record, NULL, error)) ||
        !record_set_ceilings(record, job, error))
        return false;
    double rate = rate_of(&move, result.phase[0].median);
    record->ok = result.ok;
    record_set_summary(record, result.phase[0]);
    record_set_figure(record, figure_kernel_ms, result.phase[0].median);
    record_set_figure(record, figure_gb_per_s, rate);
    record_set_figure(record, figure_limit_share, rate / record_figure(record, figure_copy_gb_per_s));
    int swept = memory_swept_knob(job->mode);
    g_autofree char *key = sweep_key(job, swept);
    return cache_sweep(
        cache, job,
        (OldSweep){figure_sweep, key, memory_lesson.knobs[swept].step_count, 2, &move, measure_step}, record,
        error);
}
