// Turns CUDA's result codes into Faults.
#pragma once

#include <cuda_runtime.h>

#include "kernels/host/fault.h"

bool cuda_ok(cudaError_t status, const char *call, Fault *fault);

// For clean-up, where nothing is left to undo: warns on standard error.
void cuda_warn(cudaError_t status, const char *call);

// Makes the opened GPU current on this thread.
bool device_enter(Fault *fault);

// Returns false from a function that has a `Fault *fault`.
#define CUDA_TRY(call)                      \
    do {                                    \
        if (!cuda_ok((call), #call, fault)) \
            return false;                   \
    } while (0)

#define CUDA_RELEASE(call) cuda_warn((call), #call)
