// A traced run, and what a record keeps of it.
#pragma once

#include "app/measure/sampling.h"
#include "kernels/trace/trace.h"

// Resets, then runs one sample under the tracer. Its events come sorted by start, with the first at 0.
// The record gets the spans, with faults and migrations binned; to_gpu_ms, to_cpu_ms and overlap_ms; and
// the texts "traced_by" and "trace_missing". `trace` may be NULL; if not, free its events.
bool trace_benchmark(Benchmark benchmark, bool with_faults, Record *record, Trace *trace, Error *error);

// That same bookkeeping, for a trace from anywhere. It sorts and shifts the events.
void record_set_trace(Record *record, Trace *trace);
