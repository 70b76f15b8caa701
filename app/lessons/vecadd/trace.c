// Vector add's traced run, which gives the timeline and the page map.
#include <math.h>

#include "app/lessons/vecadd/paging_tracer.h"
#include "app/lessons/vecadd/vecadd.h"
#include "app/measure/tracing.h"

enum { TRACE_ATTEMPTS = 5 };

// CUPTI sometimes loses paging records without saying so, above all in a process's first trace. Three things
// must have happened: whatever the CPU filled went to the GPU, all of c came back, and unless it was
// prefetched, the GPU faulted on it until near the end of the add.
static bool paging_is_whole(const Record *record, const Run *run) {
    Span add = {0};
    double last_fault_ms = 0;
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        add = span.kind == SPAN_KERNEL ? span : add;
        last_fault_ms = span.lane == interned("GPU faults") ? span.end_ms : last_fault_ms;
    }
    // A long add goes on after its last fault, and a small one has only a few.
    size_t n = addition_size(run);
    bool bound_by_faults = n >= 1 << 22 && addition_work(run) == 1;
    double expected_ms = bound_by_faults ? add.start_ms + 0.8 * (add.end_ms - add.start_ms) : 0;
    double nearly_an_array = 0.95 * sizeof(float) * (double)n;
    int arrays_up = vecadd_cpu_fills(run->mode, &run->settings) ? 2 : 0;
    return record_figure(record, figure_migrated_to_gpu_bytes) >= arrays_up * nearly_an_array &&
           record_figure(record, figure_migrated_to_cpu_bytes) >= nearly_an_array &&
           (vecadd_prefetches(run->mode) || last_fault_ms > expected_ms);
}

// NULL where the trace is taken in this process: copies make no page faults, and a bench soon ends.
static PagingTracer *tracer_for(const Case *subject) {
    if (!vecadd_is_managed(subject->run.mode) || subject->job->kind == JOB_BENCH)
        return NULL;
    if (!driver_kept(subject->driver, "paging tracer"))
        driver_keep(subject->driver, "paging tracer",
                    paging_tracer_new(subject->job->setup->machine.gpu.ordinal), paging_tracer_free);
    return driver_kept(subject->driver, "paging tracer");
}

// The helper starts up during the rough first sample.
void vecadd_prepare_trace(const Case *subject) {
    PagingTracer *tracer = tracer_for(subject);
    if (tracer && subject->rough)
        paging_tracer_start(tracer);
}

static bool trace_paging_once(Case *subject, Record *record, Trace *trace, uint64_t addresses[VECADD_ARRAYS],
                              Error *error) {
    PagingTracer *tracer = tracer_for(subject);
    if (tracer)
        managed_free_arrays(subject->buffers); // the cap on managed memory is for both programs together
    if (tracer && paging_tracer_run(tracer, &subject->run, subject->job->cancel, trace, addresses)) {
        record_set_trace(record, trace);
        return true;
    }
    if (cancel_raised(subject->job->cancel))
        return fail(error, "cancelled");
    bool traced = driver_trace(subject, true, record, trace, error);
    managed_addresses(subject->buffers, addresses);
    return traced;
}

static bool trace_paging(Case *subject, Record *record, Error *error) {
    Trace trace = {0};
    uint64_t addresses[VECADD_ARRAYS];
    for (int attempt = 1;; attempt++) {
        if (!trace_paging_once(subject, record, &trace, addresses, error))
            return false;
        if (!trace.has_faults || paging_is_whole(record, &subject->run))
            break;
        if (attempt == TRACE_ATTEMPTS) {
            record_set_text(record, figure_trace_missing, "CUPTI did not report all the paging");
            break;
        }
        g_clear_pointer(&trace.events, g_free);
    }
    if (trace.has_faults) {
        page_map_write(record, &trace, addresses, addition_size(&subject->run));
        stages_write(record, &trace);
    } else {
        record_set_figure(record, figure_to_gpu_ms, NAN);
        record_set_figure(record, figure_to_cpu_ms, NAN);
    }
    g_free(trace.events);
    return true;
}

static bool trace_copies(Case *subject, Record *record, Error *error) {
    Trace trace;
    if (!driver_trace(subject, false, record, &trace, error))
        return false;
    page_map_write(record, &trace, NULL, addition_size(&subject->run));
    if (mode_uses_knob(subject->run.mode, VECADD_KNOB_CHUNKS)) {
        number_the_copies(&trace);
        record_set_trace(record, &trace);
    }
    g_free(trace.events);
    return true;
}

bool vecadd_trace(Case *measured, Record *record, Error *error) {
    return (vecadd_is_managed(measured->run.mode) ? trace_paging : trace_copies)(measured, record, error);
}
