// Names what the next CUDA calls do. A step lasts until the next one, or until step_end. Each is an NVTX
// range, so Nsight shows the same names; and while its thread is traced, each is a span of the timeline.
#pragma once

#include <cuda_runtime.h>

#include "kernels/trace/trace.h"

// Work that is queued on a stream.
void step_on(cudaStream_t stream, SpanKind kind, const char *name);

// Work that is done when the host goes on: its own, or a call that waits.
void step_host(SpanKind kind, const char *name);

void step_end(void);

// A step of its own that waits for the stream, and reports a launch that failed.
bool step_wait(cudaStream_t stream, Error *error);

// A step that a rung has named. It is the host's until one of its calls uses a stream, which calls.cu
// reports.
void step_of_rung(SpanKind kind, const char *name);
void step_uses_stream(cudaStream_t stream);

typedef struct {
    const void *kernel;
    dim3 grid, block;
    size_t shared_bytes;
} KernelLaunch;

// A trace describes the first launch of the rung's last step that had any.
void step_launches(KernelLaunch launch, cudaStream_t stream);

// This thread's latest launch.
KernelLaunch last_launch(void);

// Has the trace under way, if any, describe this launch.
void trace_describe(const char *name, KernelLaunch launch);
