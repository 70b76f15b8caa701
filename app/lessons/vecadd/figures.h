// Vector add's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(init_ms, "ms", "filling a and b");
FIGURE(prefetch_ms, "ms", "prefetching the arrays to the GPU, once a and b are filled");
FIGURE(read_ms, "ms", "bringing c to the CPU, which reads a float of each page");
FIGURE(after_fill_ms, "ms", "from when a and b are filled until c is on the CPU");
FIGURE(both_ways_ms, "ms", "copying the same bytes both ways at once, with no kernel");
FIGURE(pages, "", "a row each time a part of an array moves: when, which part, and where to");
FIGURE(stages, "",
       "a row for each stage of the traced run: its start and end, its page faults, and what moved");
FIGURE(close_up, "",
       "a row for each of a few GPU page faults in the middle of the add, and for each move among them");
