// The build puts this before a rung's file. The rung calls NVTX as any program would; here those calls also
// reach our clocks and our timeline.
#pragma once

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

#include "kernels/rungs/problem.h"

// timing.cu. Ranges do not nest.
void phase_begin(const char *name);
void phase_end(void);

// An adapter may put this in the place of cudaStreamSynchronize. The wait is then a span of its own on the
// CPU's lane, and still counts in the time of the phase that it ends.
cudaError_t phase_wait(cudaStream_t stream);

#define nvtxRangePushA phase_begin
#define nvtxRangePop phase_end
