// The memory lesson's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(warp, "",
       "a row for the first warp's read, its read of shared memory and its write: the bank conflict ways, "
       "then the float that each lane touches");
