// The offload's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(malloc_ms, "ms", "the time in cudaMalloc");
FIGURE(free_ms, "ms", "the time in cudaFree");
FIGURE(max_error, "", "the largest error that the check found");
