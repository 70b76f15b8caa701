// Reads the GPU's hardware counters in this process, through CUPTI's range profiler.
#pragma once

#include "base/error.h"

C_API_BEGIN

// The GPU has too few counters for all metrics at once, so the work is done several times.
typedef struct {
    void *context;
    bool (*prepare)(void *context, Error *error); // comes before each run, and is not counted
    bool (*run)(void *context, Error *error);
} CountedWork;

// Fills a value for each metric, which is NaN where this GPU lacks it. The metrics are named as in Nsight
// Compute, end with NULL, and must be the same in every call. Each run starts with a cold L2. The error is a
// refusal where the counters cannot be had. PETALSCOPE_NO_CUPTI makes it refuse.
bool profiler_read(const char *const *metrics, CountedWork work, double *values, Error *error);

C_API_END
