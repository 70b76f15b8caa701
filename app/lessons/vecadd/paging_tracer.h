// Traces managed memory in petalscope-paging. CUPTI never frees what it takes for each GPU page fault, a
// megabyte or more a trace, so a window that stays open leaves it to a process that is replaced now and then.
#pragma once

#include "app/lessons/vecadd/programs/paging.h"
#include "base/cancel.h"

enum { TRACES_PER_HELPER = 20 };

typedef struct PagingTracer PagingTracer;

PagingTracer *paging_tracer_new(int gpu);
void paging_tracer_free(void *tracer);

// Starts the helper if none is running, and does not wait for it.
void paging_tracer_start(PagingTracer *tracer);

// False when cancelled, or when the helper has failed: that gets one warning, and it is not tried again.
// Free the trace's events.
bool paging_tracer_run(PagingTracer *tracer, const Run *run, Cancel *cancel, Trace *trace,
                       uint64_t addresses[VECADD_ARRAYS]);
