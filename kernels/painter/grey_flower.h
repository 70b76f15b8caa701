// One painted flower in shades of grey, as an input for the lessons that work on bytes.
#pragma once

#include "base/portable.h"

C_API_BEGIN

enum { GREY_FLOWER_SIDE = 256, GREY_FLOWER_BYTES = GREY_FLOWER_SIDE * GREY_FLOWER_SIDE };

// A byte for each pixel, row after row. It is painted at the first call, which is safe on any thread.
const uint8_t *grey_flower(void);

C_API_END
