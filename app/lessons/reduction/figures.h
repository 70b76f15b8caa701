// The reduction's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(exact_error, "", "the relative error on inputs whose sum is exact in any order");
FIGURE(by_type, "", "a row each for int, float and double: the time in ms, and the relative error");
FIGURE(running_total, "",
       "a row for each eighth of the inputs: how many the loop has added, its total, and their true sum");

// From the CPU runner
FIGURE(tree, "",
       "a row for each cell at each step of the sum of a block of 64: the thread that wrote it, the cell "
       "added, and the value");
FIGURE(block_adders, "",
       "a row for each step of a whole block's sum: a bit for each thread that adds, 16 threads to a number");
FIGURE(warp_sources, "", "a row for each of those steps: the cell that each lane of warp 0 fetches, or -1");
FIGURE(step_costs, "",
       "a row for each of those steps: the warps' loads, their stores, and the bank conflict ways of the "
       "worst");
FIGURE(barriers, "", "the barriers that a block passes");
FIGURE(input_loads, "", "the loads from the input that a thread makes in one round");
FIGURE(input_load_bytes, "bytes", "what each of those loads fetches");
