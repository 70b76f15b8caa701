// The occupancy lesson's problem: double n floats. The work is always the same, and the launch changes.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { OCCUPANCY_N, OCCUPANCY_BLOCK, OCCUPANCY_SHARED, OCCUPANCY_KNOBS };

extern const Problem scale_on_gpu;

// What can keep one more block off a multiprocessor.
typedef enum { LIMIT_THREADS, LIMIT_BLOCKS, LIMIT_REGISTERS, LIMIT_SHARED, LIMITS } Limit;

// Where and when one block ran.
typedef struct {
    uint64_t start_ns, end_ns;
    uint32_t multiprocessor;
} BlockStamp;

typedef struct {
    int multiprocessors, blocks;
    int has[LIMITS];    // of each resource, on one multiprocessor
    int takes[LIMITS];  // of each, for one block
    int fit[LIMITS];    // the blocks that each would allow alone; 0 where the toolkit does not know this GPU
    int resident;       // the blocks that fit, by the runtime's calculation
    BlockStamp *stamps; // one for each block; free it with g_free
} Placement;

// Runs the rung on the buffers of scale_on_gpu, with a kernel whose blocks note their places and times.
GPU_ONLY bool watch_blocks(void *buffers, const Run *run, Placement *placement, Error *error);

// The threads of the blocks that fit on a multiprocessor at these knobs, as a share of the most that it can
// hold. NaN where the runtime does not say.
GPU_ONLY double occupancy_allowed(const void *buffers, const Run *run);

C_API_END
