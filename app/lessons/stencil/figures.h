// The stencil's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(differing_pixels, "", "the pixels of the result that are not the exact mean, rounded down");
FIGURE(pixel_loads, "",
       "from the CPU runner: the sizes of what one block loads and stores, and then how often it loads each "
       "pixel");
