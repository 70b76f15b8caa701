// The build puts this before a rung's file. The rung calls NVTX as any program would; here those calls also
// reach our clocks and our timeline.
#pragma once

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

#include "kernels/rungs/problem.h"

// timing.cu. Ranges do not nest.
void phase_begin(const char *name);
void phase_end(void);

#define nvtxRangePushA phase_begin
#define nvtxRangePop phase_end
