// The processors that this run may use.
#pragma once

#include "base/error.h"

typedef struct {
    int ordinal;
    char name[96];
    int major; // of its compute capability
    bool pages_on_demand;
    const char *toolkit;  // such as "CUDA 13.0"
    bool runs_older_code; // this build has only code for compute capabilities below 8.0
} DeviceInfo;

// A full GPU has too little memory left for the lessons' default sizes. A lost one stays lost until the
// process ends.
typedef enum { DEVICE_WELL, DEVICE_FULL, DEVICE_LOST } DeviceHealth;

typedef struct Machine {
    int gpu_count; // 0 when no GPU is in use
    DeviceInfo gpu;
    Error why_no_gpu;
    bool gpu_unused;     // there is one, and the user did not ask to leave it out
    DeviceHealth health; // unless it is well, the GPU was in use and has been dropped
} Machine;

// Why a rung with `needs: tensor-cores` cannot run on the GPU in use, or NULL.
static inline const char *why_no_tensor_cores(const Machine *machine) {
    return machine->gpu.major < 8 ? "these tensor core instructions need compute capability 8.0 or later"
           : machine->gpu.runs_older_code
               ? "this build is for an older GPU, so it has no code for the tensor cores"
               : NULL;
}

// Of the GPU in use, or -1.
static inline int machine_gpu_number(const Machine *machine) {
    return machine->gpu_count > 0 ? machine->gpu.ordinal : -1;
}
