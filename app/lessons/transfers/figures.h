// The transfers' own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(pin_ms, "ms", "what pinning and unpinning the arrays costs");
