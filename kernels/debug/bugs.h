// Small copies of the matching kernels, three of them with a bug planted on purpose.
#pragma once

#include "base/live_fault.h"
#include "kernels/device/device.h"

C_API_BEGIN

typedef enum { BUG_BAD_ADDRESS, BUG_UNINITIALISED, BUG_RACE, BUG_FIXED, BUGS } Bug;

#define BUG_NAMES "bad-address", "uninitialised", "race", "fixed"

enum { BUG_FEATURES = 256 };

// Runs the kernels on that GPU, and counts the matches that differ from the CPU's: -1 if they never started.
// A bad address is refused unless live_fault_is_allowed(). It leaves the process's CUDA context unusable.
bool bugs_run(Bug bug, int gpu, int *wrong, Error *error);

C_API_END
