// Vector add's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(init_ms, "ms", "filling a and b");
FIGURE(read_ms, "ms", "reading c on the CPU");
FIGURE(both_ways_ms, "ms", "copying the same bytes both ways at once, with no kernel");
FIGURE(pages, "", "a row each time a part of an array moves: when, which part, and where to");
