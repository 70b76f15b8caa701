// The memory lesson's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(warp, "",
       "a row each for the first warp's read, its read of shared memory, its write, its write to shared "
       "memory, and the second warp's read: the bank conflict ways, then the float that each lane touches");
