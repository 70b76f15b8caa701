// Turns CUDA's result codes into Errors.
#pragma once

#include <cuda_runtime.h>

#include "base/error.h"

bool cuda_ok(cudaError_t status, const char *call, Error *error);

// For clean-up, where nothing is left to undo: warns on standard error.
void cuda_warn(cudaError_t status, const char *call);

// Makes the opened GPU current on this thread.
bool device_enter(Error *error);

// Returns false from a function that has an `Error *error`.
#define CUDA_TRY(call)                      \
    do {                                    \
        if (!cuda_ok((call), #call, error)) \
            return false;                   \
    } while (0)

#define CUDA_RELEASE(call) cuda_warn((call), #call)
