// The occupancy lesson's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(multiprocessors, "", "the multiprocessors of this GPU");
FIGURE(blocks, "", "the blocks that were launched");
FIGURE(resident_blocks, "", "the blocks that fit on one multiprocessor, by the runtime's calculation");
FIGURE(block_limits, "",
       "a row each for threads, blocks, registers and shared memory: what a multiprocessor has, what a block "
       "takes, and the blocks that this allows");

// From a run in which each block noted its place and its times
FIGURE(most_blocks_seen, "", "the most blocks that ran on one multiprocessor at once");
FIGURE(watched_ms, "ms", "the time from the first block's start to the last block's end");
FIGURE(last_start_ms, "ms", "when the last block started");
FIGURE(blocks_running, "", "the blocks that were running, at each hundredth of the run");
FIGURE(moments, "",
       "a row for each of some moments: its time in ms, the blocks that had ended, and then those that were "
       "running on each multiprocessor");
FIGURE(
    block_times, "",
    "a row for each block of the first few multiprocessors: the multiprocessor, and its start and end in ms");

// From the CPU runner
FIGURE(loads_in_flight, "", "the loads that a thread makes before it uses the first");
FIGURE(load_bytes, "bytes", "what each of those loads fetches");
