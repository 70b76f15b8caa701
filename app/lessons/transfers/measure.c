#include "app/lessons/transfers/transfers.h"
#include "app/measure/cache.h"
#include "app/measure/ceilings.h"
#include "app/measure/tracing.h"

enum { TRIP_SLOT, FIRST_LINK_SLOT };

typedef struct {
    const Job *job;
    Slot *slot;
    size_t bytes;
    bool up;
} Probe;

static bool sample_move(void *context, double ms[MAX_PHASES], Error *error) {
    Probe *probe = context;
    return link_kernels.move(probe->slot->resources, probe->up, probe->bytes, ms, error);
}

static bool measure_size(void *context, int point, double row[OLD_SWEEP_COLUMNS], Error *error) {
    Probe *probe = context;
    if (!slot_holds(probe->slot, resources_close, "link"))
        probe->slot->resources =
            link_kernels.open((Route)probe->job->mode, (size_t)LINK_SMALLEST << (LINK_POINTS - 1), error);
    probe->bytes = (size_t)LINK_SMALLEST << point;
    row[LINK_BYTES] = (double)probe->bytes;
    for (int way = LINK_UP; way <= LINK_DOWN; way++) {
        double ms;
        probe->up = way == LINK_UP;
        if (!probe->slot->resources ||
            !benchmark_median(probe->job, (Benchmark){probe, sample_move, .budget_ms = 8}, &ms, error))
            return false;
        row[way] = gb_per_s(row[LINK_BYTES], ms);
    }
    if (point == LINK_POINTS - 1)
        slot_empty(probe->slot);
    return true;
}

static bool sample_pinning(void *bytes, double ms[MAX_PHASES], Error *error) {
    return link_kernels.time_pinning(*(size_t *)bytes, ms, error);
}

static bool measure_limits(const Job *job, size_t bytes, Record *record, Error *error) {
    if (!record_set_ceilings(record, job, error))
        return false;
    // Mapped memory uses both directions at once, and copies one after the other.
    double up = (double)bytes / 1e6 / record_figure(record, figure_up_gb_per_s);
    double down = (double)bytes / 1e6 / record_figure(record, figure_down_gb_per_s);
    double least_ms = job->mode == ROUTE_MAPPED ? fmax(up, down) : up + down;
    record_set_figure(record, figure_limit_share, least_ms / record_figure(record, figure_median_ms));

    double pin_ms = record_figure(record, figure_pin_ms);
    size_t in_and_out = 2 * bytes;
    if (job->mode == ROUTE_PINNED && isnan(pin_ms) &&
        !benchmark_median(job, (Benchmark){&in_and_out, sample_pinning, .budget_ms = 50}, &pin_ms, error))
        return false;
    record_set_figure(record, figure_pin_ms, pin_ms);
    return true;
}

bool transfers_poll(void *context, const Job *job, Record *record, Error *error) {
    Cache *cache = context;
    size_t n = (size_t)job->settings.value[TRANSFERS_N], bytes = n * sizeof(float);
    bool between_gpus = job->mode >= ROUTE_PEER_BUFFERED;
    const TripKernels *kernels = between_gpus ? &ping_pong_kernels : &reverse_kernels;
    Slot *slot = &cache->slots[TRIP_SLOT];
    if (!slot_holds(slot, resources_close, "%zu %d", n, job->mode))
        slot->resources = kernels->open((Route)job->mode, n, error);

    Benchmark benchmark = {slot->resources, kernels->trip, kernels->check, kernels->reset};
    Measurement result;
    if (!slot->resources || !benchmark_measure(job, benchmark, &result, error) ||
        (cache_wants_trace(cache, job, record) && !trace_benchmark(benchmark, false, record, NULL, error)))
        return false;
    record->ok = result.ok;
    record_set_summary(record, result.phase[TRIP_WHOLE]);
    record_set_figure(record, figure_upload_ms, result.phase[TRIP_UP].median);
    record_set_figure(record, figure_kernel_ms, result.phase[TRIP_KERNEL].median);
    record_set_figure(record, figure_download_ms, result.phase[TRIP_DOWN].median);
    record_set_figure(record, figure_gb_per_s,
                      gb_per_s(2.0 * (double)bytes, result.phase[TRIP_WHOLE].median));
    if (between_gpus)
        return true;

    record->complete = !job_wants_rough_result(job);
    Probe probe = {job, &cache->slots[FIRST_LINK_SLOT + job->mode]};
    OldSweep sweep = {figure_sweep, job->lesson->modes[job->mode].name, LINK_POINTS, LINK_COLUMNS, &probe,
                      measure_size};
    return (job_wants_rough_result(job) || measure_limits(job, bytes, record, error)) &&
           cache_sweep(cache, job, sweep, record, error);
}
