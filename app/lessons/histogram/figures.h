// The histogram's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(atomic_turns, "", "the turns that one warp's atomic on shared memory takes; 1 is no conflict");
FIGURE(bins, "", "the count of each of the 256 bins");
FIGURE(by_input, "GB/s", "the speed on random bytes, on a flower, and on bytes that are all equal");
FIGURE(
    warp_atomics, "",
    "from the CPU runner, a row for each of a warp's first atomics on shared memory: its bank conflict ways, "
    "and each lane's address");
