// Makes the square of pixels that the network looks at.
#pragma once

#include "base/picture.h"
#include "kernels/network/weights.h"

// The picture's shorter side becomes 256 pixels, and the middle 224 × 224 are kept. Specks are removed first.
Picture *network_square(Picture *picture);
