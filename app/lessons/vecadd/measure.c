#include "app/lessons/vecadd/tracer.h"
#include "app/lessons/vecadd/vecadd.h"
#include "app/measure/cache.h"
#include "app/measure/ceilings.h"
#include "app/measure/tracing.h"

// One launch of more additions than this would outlast a small display GPU's watchdog.
static const double most_additions = 0x1p39;

enum { TRACE_ATTEMPTS = 5 };
enum { RIG_SLOT, TRACER_SLOT };

typedef struct {
    void *resources;
    VecaddRun run;
} Addition;

static bool reset(void *context, Error *error) {
    return vecadd_kernels.reset(((Addition *)context)->resources, error);
}

static bool sample(void *context, double ms[MAX_PHASES], Error *error) {
    Addition *addition = context;
    return vecadd_kernels.run(addition->resources, addition->run, ms, error);
}

static bool check(void *context, bool *ok, G_GNUC_UNUSED Error *error) {
    Addition *addition = context;
    *ok = vecadd_kernels.check(addition->resources, addition->run);
    return true;
}

static bool sample_kernel(void *context, double ms[MAX_PHASES], Error *error) {
    Addition *addition = context;
    return vecadd_kernels.time_kernel(addition->resources, addition->run.work, ms, error);
}

static bool sample_copies(void *context, double ms[MAX_PHASES], Error *error) {
    return vecadd_kernels.time_copies(((Addition *)context)->resources, ms, error);
}

static bool measure_parts_alone(const Job *job, Addition *addition, Record *record, Error *error) {
    double kernel_ms, both_ways_ms, budget = job->budget_ms / 5;
    if (!benchmark_median(job, (Benchmark){addition, sample_kernel, .budget_ms = budget}, &kernel_ms,
                          error) ||
        !benchmark_median(job, (Benchmark){addition, sample_copies, .budget_ms = budget}, &both_ways_ms,
                          error))
        return false;
    record_set_figure(record, figure_init_ms, vecadd_kernels.fill_ms(addition->resources));
    record_set_figure(record, figure_kernel_ms, kernel_ms);
    record_set_figure(record, figure_both_ways_ms, both_ways_ms);
    record_set_figure(record, figure_limit_share, both_ways_ms / record_figure(record, figure_median_ms));
    return true;
}

// CUPTI sometimes loses paging records without saying so, above all in a process's first trace. Two things
// must have happened: all of c came back to the CPU, and unless it was prefetched, the GPU faulted on it
// until near the end of the add.
static bool paging_is_whole(const Record *record, size_t n) {
    Span add = {0};
    double last_fault_ms = 0;
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        add = span.kind == SPAN_KERNEL ? span : add;
        last_fault_ms = span.lane == interned("GPU faults") ? span.end_ms : last_fault_ms;
    }
    // A long add goes on after its last fault, and a small one has only a few.
    bool bound_by_faults = n >= 1 << 22 && record->settings.value[VECADD_KNOB_WORK] == 1;
    double expected_ms = bound_by_faults ? add.start_ms + 0.8 * (add.end_ms - add.start_ms) : 0;
    return record_figure(record, figure_migrated_to_cpu_bytes) >= 0.95 * sizeof(float) * (double)n &&
           (record->mode == VECADD_PREFETCH || last_fault_ms > expected_ms);
}

// NULL where the trace is taken in this process: copies make no page faults, and a bench soon ends.
static PagingTracer *tracer_for(Cache *cache, const Job *job) {
    if (!vecadd_is_managed(job->mode) || job->kind == JOB_BENCH)
        return NULL;
    Slot *slot = &cache->slots[TRACER_SLOT];
    if (!slot_holds(slot, paging_tracer_free, "tracer"))
        slot->resources = paging_tracer_new(job->setup->machine.gpu.ordinal);
    return slot->resources;
}

static bool trace_once(PagingTracer *tracer, const Job *job, Benchmark benchmark, Record *record,
                       Trace *trace, uint64_t addresses[VECADD_ARRAYS], Error *error) {
    const Addition *addition = benchmark.context;
    if (tracer)
        vecadd_kernels.drop_pages(
            addition->resources); // the cap on managed memory is for both programs together
    if (tracer && paging_tracer_run(tracer, addition->run, job->cancel, trace, addresses)) {
        record_set_trace(record, trace);
        return true;
    }
    if (cancel_raised(job->cancel))
        return fail(error, "cancelled");
    bool traced = trace_benchmark(benchmark, vecadd_is_managed(job->mode), record, trace, error);
    vecadd_kernels.addresses(addition->resources, addresses);
    return traced;
}

static bool trace_run(PagingTracer *tracer, const Job *job, Benchmark benchmark, Record *record,
                      Error *error) {
    const Addition *addition = benchmark.context;
    bool managed = vecadd_is_managed(record->mode);
    Trace trace = {0};
    uint64_t addresses[VECADD_ARRAYS];
    for (int attempt = 1;; attempt++) {
        if (!trace_once(tracer, job, benchmark, record, &trace, addresses, error))
            return false;
        if (!trace.has_faults || paging_is_whole(record, addition->run.n))
            break;
        if (attempt == TRACE_ATTEMPTS) {
            record_set_text(record, figure_trace_missing, "CUPTI did not report all the paging");
            break;
        }
        g_clear_pointer(&trace.events, g_free);
    }
    if (managed && !trace.has_faults) {
        record_set_figure(record, figure_to_gpu_ms, NAN);
        record_set_figure(record, figure_to_cpu_ms, NAN);
    } else {
        page_map_write(record, &trace, managed ? addresses : NULL, addition->run.n);
    }
    g_free(trace.events);
    return true;
}

bool vecadd_poll(void *context, const Job *job, Record *record, Error *error) {
    Cache *cache = context;
    const double *knob = job->settings.value;
    VecaddRun run = {(VecaddMode)job->mode, (size_t)knob[VECADD_KNOB_N], (int)knob[VECADD_KNOB_STREAMS],
                     (int)knob[VECADD_KNOB_CHUNKS], (int)knob[VECADD_KNOB_WORK]};
    bool managed = vecadd_is_managed(job->mode), rough = job_wants_rough_result(job);
    if (run.work > 1 && (double)run.n * run.work > most_additions)
        return refuse(error, "n times work is over 2^39, and one launch would take too long");
    Slot *slot = &cache->slots[RIG_SLOT];
    if (!slot_holds(slot, resources_close, "%zu %d", run.n, managed))
        slot->resources = vecadd_kernels.open(run.n, managed, error);

    PagingTracer *tracer = tracer_for(cache, job);
    if (tracer && rough && slot->resources)
        paging_tracer_wake(tracer); // it starts up during the rough first sample

    Addition addition = {slot->resources, run};
    Benchmark benchmark = {&addition, sample, check, reset, .rough = rough};
    Measurement result;
    if (!slot->resources || (rough && !vecadd_warm_up(slot->resources, run, error)) ||
        !benchmark_measure(job, benchmark, &result, error))
        return false;
    record->ok = result.ok;
    record->complete = !rough;
    record_set_summary(record, result.phase[VECADD_WHOLE]);
    if (managed) {
        record_set_figure(record, figure_init_ms, result.phase[VECADD_INIT].median);
        record_set_figure(record, figure_kernel_ms, result.phase[VECADD_ADD].median);
        record_set_figure(record, figure_read_ms, result.phase[VECADD_READ].median);
    }
    if ((!managed && !measure_parts_alone(job, &addition, record, error)) ||
        (cache_wants_trace(cache, job, record) && !trace_run(tracer, job, benchmark, record, error)) ||
        (!rough && !record_set_ceilings(record, job, error)))
        return false;
    double rate = gb_per_s(3.0 * sizeof(float) * (double)run.n, record_figure(record, figure_kernel_ms));
    record_set_figure(record, figure_gb_per_s, rate);
    if (managed)
        record_set_figure(record, figure_limit_share, rate / record_figure(record, figure_copy_gb_per_s));
    return true;
}
