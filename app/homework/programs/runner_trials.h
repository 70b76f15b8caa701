// Runs a student's kernel on the CPU runner at each of its exercise's sizes, and reports what happened.
#pragma once

#include "app/homework/programs/helper.h"

// As kernels/exercises/compile/launch.h declares it.
typedef struct {
    unsigned grid[3], block[3];
    size_t shared_bytes;
    void **arguments;
} Launch;
typedef void LaunchKernel(const Launch *launch);

bool run_trials(const Helper *helper, LaunchKernel *launch_kernel, Error *error);
