#include "app/measure/tracing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS = 600, FAULT_ROWS = 100 };

static int by_start(const void *a, const void *b) {
    double x = ((const TraceEvent *)a)->start_ms, y = ((const TraceEvent *)b)->start_ms;
    return (x > y) - (x < y);
}

static ShortText lane_name(int lane) {
    ShortText name;
    g_snprintf(name.text, sizeof name.text,
               lane == LANE_HOST         ? "CPU"
               : lane == LANE_MIGRATIONS ? "migrations"
               : lane == LANE_GPU_FAULTS ? "GPU faults"
               : lane == LANE_CPU_FAULTS ? "CPU faults"
                                         : "stream %d",
               lane);
    return name;
}

// The time during which at least one event of these kinds (a bit each) is under way.
static double busy_ms(const Trace *trace, unsigned kinds) {
    g_autofree Interval *intervals = g_new(Interval, trace->count);
    int count = 0;
    for (const TraceEvent *e = trace->events; e < trace->events + trace->count; e++)
        if (kinds & 1u << e->kind)
            intervals[count++] = (Interval){e->start_ms, e->end_ms};
    return intervals_covered(intervals, count);
}

// Thousands of faults and migrations become one span wherever no gap of a bin's width parts them.
static void add_lane(Record *record, const Trace *trace, int lane, double bin_ms) {
    unsigned first = record->spans->len;
    for (const TraceEvent *e = trace->events; e < trace->events + trace->count; e++) {
        if (e->lane != lane)
            continue;
        Span *last =
            record->spans->len > first ? &g_array_index(record->spans, Span, record->spans->len - 1) : NULL;
        if (last && lane >= LANE_MIGRATIONS && last->kind == e->kind && e->start_ms - last->end_ms < bin_ms)
            last->end_ms = fmax(last->end_ms, e->end_ms);
        else
            record_add_span(record, (Span){e->kind, lane_name(lane).text, e->name, e->start_ms, e->end_ms});
    }
}

// Row r counts the GPU's and the CPU's faults up to r + 1 hundredths of the run.
static void add_fault_counts(Record *record, const Trace *trace, double length_ms) {
    double counts[FAULT_ROWS][2] = {{0}}, moved[2] = {0};
    for (const TraceEvent *e = trace->events; e < trace->events + trace->count; e++) {
        counts[int_clamp((int)(e->start_ms / length_ms * FAULT_ROWS), 0, FAULT_ROWS - 1)]
              [e->lane == LANE_CPU_FAULTS] += e->faults;
        moved[e->kind == SPAN_TO_CPU] += (double)e->bytes;
    }
    for (int i = 2; i < 2 * FAULT_ROWS; i++)
        counts[i / 2][i % 2] += counts[i / 2 - 1][i % 2];
    record_set_series(record, figure_faults, counts[0], FAULT_ROWS, 2);
    record_set_figure(record, figure_gpu_faults, counts[FAULT_ROWS - 1][0]);
    record_set_figure(record, figure_cpu_faults, counts[FAULT_ROWS - 1][1]);
    record_set_figure(record, figure_migrated_to_gpu_bytes, moved[0]);
    record_set_figure(record, figure_migrated_to_cpu_bytes, moved[1]);
}

void record_set_trace(Record *record, Trace *trace) {
    g_array_set_size(record->spans, 0);
    record_set_text(record, figure_traced_by, trace->by_cupti ? "CUPTI" : "CUDA events");
    record_set_text(record, figure_trace_missing, trace->missing.text);
    if (*trace->kernel.name) {
        record_set_text(record, figure_kernel, trace->kernel.name);
        record_set_figure(record, figure_registers, trace->kernel.registers);
        record_set_figure(record, figure_shared_bytes, trace->kernel.shared_bytes);
        record_set_figure(record, figure_occupancy, trace->kernel.occupancy);
    }
    if (trace->count == 0)
        return;
    qsort(trace->events, trace->count, sizeof *trace->events, by_start);
    double origin = trace->events[0].start_ms, length = 1e-6;
    for (TraceEvent *e = trace->events; e < trace->events + trace->count; e++) {
        e->start_ms -= origin;
        e->end_ms = fmax(e->end_ms - origin, e->start_ms);
        length = fmax(length, e->end_ms);
    }
    for (int lane = LANE_HOST; lane <= LANE_CPU_FAULTS; lane++)
        add_lane(record, trace, lane, length / BINS);
    double up = busy_ms(trace, 1u << SPAN_TO_GPU), down = busy_ms(trace, 1u << SPAN_TO_CPU);
    record_set_figure(record, figure_to_gpu_ms, up);
    record_set_figure(record, figure_to_cpu_ms, down);
    record_set_figure(record, figure_overlap_ms,
                      fmax(0, up + down + busy_ms(trace, 1u << SPAN_KERNEL) -
                                  busy_ms(trace, 1u << SPAN_TO_GPU | 1u << SPAN_TO_CPU | 1u << SPAN_KERNEL)));
    if (trace->has_faults)
        add_fault_counts(record, trace, length);
}

bool trace_benchmark(Benchmark benchmark, bool with_faults, Record *record, Trace *trace, Error *error) {
    double ms[MAX_PHASES];
    if ((benchmark.reset && !benchmark.reset(benchmark.context, error)) || !trace_begin(with_faults, error))
        return false;
    bool ran = benchmark.sample(benchmark.context, ms, error);
    Trace result;
    Error later;
    bool traced = trace_end(&result, ran ? error : &later) && ran;
    if (traced)
        record_set_trace(record, &result);
    if (traced && trace)
        *trace = result;
    else
        g_free(result.events);
    return traced;
}
