// Small copies of the matching kernels, three of them with a bug planted on purpose.
#pragma once

#include "kernels/host/fault.h"

C_API_BEGIN

typedef enum { BUG_BAD_ADDRESS, BUG_UNINITIALISED, BUG_RACE, BUG_FIXED, BUGS } Bug;

#define BUG_NAMES "bad-address", "uninitialised", "race", "fixed"

enum { BUG_FEATURES = 256 };

// Counts the matches that differ from the CPU's. A bad address leaves the process's CUDA context unusable.
bool bugs_run(Bug bug, int *wrong, Fault *fault);

C_API_END
