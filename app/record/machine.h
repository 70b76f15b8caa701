// The processors that this run may use.
#pragma once

#include "kernels/device/device.h"

enum { DEVICE_AUTO = -1, DEVICE_CPU = -2 };

typedef struct {
    int gpu_count; // 0 when no GPU is in use
    DeviceInfo gpu;
    Error why_no_gpu;
    bool gpu_unused;     // there is one, and the user did not ask to leave it out
    DeviceHealth health; // unless it is well, the GPU was in use and has been dropped
} Machine;

// `device` is a GPU's number, DEVICE_AUTO or DEVICE_CPU, and only a number can fail. With `has_window`,
// DEVICE_AUTO prefers the GPU that drives it.
bool machine_open(Machine *machine, int device, bool has_window, Error *error);

// For after a measurement has failed. If the GPU is full or lost, it says so, leaves it out and returns true.
bool machine_drop_failed_gpu(Machine *machine);

// Whether `device` could be opened at all, for checking the command line before a window appears.
bool machine_has_device(int device, Error *error);
