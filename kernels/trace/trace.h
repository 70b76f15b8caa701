// Traces what one thread has the GPU do: by CUPTI, or where that is not to be had, by CUDA events.
#pragma once

#include "app/record/span.h"
#include "base/error.h"

C_API_BEGIN

// Lanes from 1 up are streams.
enum { LANE_HOST = 0, LANE_MIGRATIONS = 100, LANE_GPU_FAULTS, LANE_CPU_FAULTS };

typedef struct {
    SpanKind kind;
    int lane;
    char name[40];
    double start_ms, end_ms;
    uint64_t address, bytes; // of a fault or a migration
    int faults;
    int step; // the steps are numbered from 1 as they begin; 0 for an event of none
} TraceEvent;

// What a kernel takes of a multiprocessor, as the runtime tells it.
typedef struct {
    char name[40]; // of its step; "" where no launch was seen, as for cuBLAS
    int registers, shared_bytes;
    double occupancy;
} KernelFacts;

typedef struct Trace {
    KernelFacts kernel;
    TraceEvent *events; // in no order; free them with g_free
    int count;
    bool by_cupti, has_faults;
    Error missing; // why either of those is false, or that records were dropped; or ""
} Trace;

// One thread traces at a time. PETALSCOPE_NO_CUPTI makes it use events.
bool trace_begin(bool with_faults, Error *error);

// Call it after every trace_begin that worked, even if the run failed.
bool trace_end(Trace *trace, Error *error);

C_API_END
