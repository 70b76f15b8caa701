// What petalscope-acc learns from a rung besides its product.
#pragma once

#include "base/portable.h"

C_API_BEGIN

// The rung's NVTX ranges hold the multiplying, without the copies.
void multiplying_begins(void);
void multiplying_ends(void);

C_API_END
