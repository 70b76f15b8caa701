// Paints the flowers of the default database. Both calls are safe on any thread.
#pragma once

#include <stdint.h>

enum { PAINTER_NAME_SIZE = 48 };

// Fills side × side RGB8 pixels, rows unpadded. A seed gives the same flower at every size.
void painter_paint(uint32_t seed, int side, uint8_t *rgb);

// What the flower looks like, such as "coral dahlia". No two seeds share a name.
void painter_name(uint32_t seed, char name[PAINTER_NAME_SIZE]);
