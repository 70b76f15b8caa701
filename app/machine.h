// The processors that this run may use.
#pragma once

#include "kernels/device/device.h"

enum { DEVICE_AUTO = -1, DEVICE_CPU = -2 };

typedef struct {
    int gpu_count; // 0 when no GPU is in use
    DeviceInfo gpu;
    Fault why_no_gpu;
    bool gpu_unused; // there is one, and the user did not ask to leave it out
} Machine;

// `device` is a GPU's number, DEVICE_AUTO or DEVICE_CPU, and only a number can fail. With `has_window`,
// DEVICE_AUTO prefers the GPU that drives it.
bool machine_open(Machine *machine, int device, bool has_window, Fault *fault);

// Whether `device` could be opened at all, for checking the command line before a window appears.
bool machine_has_device(int device, Fault *fault);
