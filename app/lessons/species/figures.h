// The species lesson's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(pictures_per_s, "/s", "the pictures that are embedded in a second");
FIGURE(cosine, "", "how alike the worst embedding is to the reference's: 1 is the same");
FIGURE(launches, "", "the kernels of one forward pass");
FIGURE(launch_times, "ms",
       "from a traced run, a row for each kernel: its kind of work, its start and its end");
