// The scan's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(network, "",
       "from the CPU runner, a row for each addition in a scan of 16 numbers: its step, the place that is "
       "added, and "
       "the place that it is added to");
