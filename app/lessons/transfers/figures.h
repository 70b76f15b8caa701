// The transfers' own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(pin_ms, "ms", "what pinning and unpinning the arrays costs");
FIGURE(cpu_held_share, "", "the share of the trip that the CPU spends inside the two copy calls");
FIGURE(trip_by_passes, "", "a row for each number of passes: that number, then the round trip's time in ms");
