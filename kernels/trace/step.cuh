// Names what the next CUDA calls do. A step lasts until the next one, or until step_end. Each is an NVTX
// range, so Nsight shows the same names; and while its thread is traced, each is a span of the timeline.
#pragma once

#include <cuda_runtime.h>

#include "kernels/trace/trace.h"

// Work that is queued on a stream.
void step_on(cudaStream_t stream, SpanKind kind, const char *name, Part part = Part{});

// Work that is done when the host goes on: its own, or a call that waits.
void step_host(SpanKind kind, const char *name, Part part = Part{});

void step_end(void);

// A step of its own that waits for the stream, and reports a launch that failed.
bool step_wait(cudaStream_t stream, Error *error);

// Says which kernel the code pane should describe. It only remembers; a trace looks the facts up.
void note_launch(const char *name, const void *kernel, int threads, size_t shared_bytes = 0);
