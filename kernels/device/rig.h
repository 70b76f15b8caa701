// A rig is a lesson's buffers, streams and stopwatch on the GPU. Each subject opens its own kind.
#pragma once

#include "kernels/host/fault.h"

C_API_BEGIN

// Closes a rig of any kind.
void rig_close(void *rig);

typedef enum { CEILING_COPY, CEILING_UP, CEILING_DOWN, CEILING_BOTH, CEILINGS } Ceiling;

// Plain copies, as fast as this machine does them.
typedef struct {
    void *(*open)(Fault *fault);
    // `bytes` counts what is read plus what is written for the device copy, and both ways for CEILING_BOTH.
    bool (*run)(void *rig, Ceiling ceiling, double *ms, double *bytes, Fault *fault);
} CeilingKernels;

extern const CeilingKernels ceiling_kernels;

C_API_END
