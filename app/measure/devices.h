// Opens the machine's GPU, and drops it when it fails.
#pragma once

#include "kernels/device/device.h"

enum { DEVICE_AUTO = -1, DEVICE_CPU = -2 };

// `device` is a GPU's number, DEVICE_AUTO or DEVICE_CPU, and only a number can fail. With `has_window`,
// DEVICE_AUTO prefers the GPU that drives it.
bool machine_open(Machine *machine, int device, bool has_window, Error *error);

// For after a measurement has failed. If the GPU is full or lost, it says so, leaves it out and returns true.
bool machine_drop_failed_gpu(Machine *machine);

// Whether `device` could be opened at all, for checking the command line before a window appears.
bool machine_has_device(int device, Error *error);

// What the window needs to have CUDA write its pictures.
extern const Interop cuda_interop;
