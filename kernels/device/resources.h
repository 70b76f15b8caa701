// Resources are a lesson's buffers, streams and stopwatch on the GPU. Each subject opens its own kind.
#pragma once

#include "base/error.h"

C_API_BEGIN

// Closes those of any lesson.
void resources_close(void *resources);

typedef enum { CEILING_COPY, CEILING_UP, CEILING_DOWN, CEILING_BOTH, CEILINGS } Ceiling;

// Plain copies, as fast as this machine does them.
typedef struct {
    void *(*open)(Error *error);
    // `bytes` counts what is read plus what is written for the device copy, and both ways for CEILING_BOTH.
    bool (*run)(void *resources, Ceiling ceiling, double *ms, double *bytes, Error *error);
} CeilingKernels;

extern const CeilingKernels ceiling_kernels;

C_API_END
