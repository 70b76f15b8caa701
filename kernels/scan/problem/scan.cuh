// How the problem calls a GPU rung.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/scan/problem/scan.h"

typedef struct {
    Resources resources;
    int capacity;
    unsigned *in, *out;
    unsigned *spare; // as large as those, so only a rung with `spare:` in its head gets it
    char *scratch;
    size_t scratch_bytes;
    unsigned *gave_up; // set by a block that has waited too long
    unsigned *mistakes;
} ScanBuffers;

typedef void ScanCall(const ScanBuffers &buffers, int n);
