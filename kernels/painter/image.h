// Small square pictures of Vec, for everything that is blurred: backdrops and shadows.
#pragma once

#include "kernels/painter/vec.h"

typedef struct {
    int side; // at least 2
    Vec *pixels;
} PainterImage;

PainterImage painter_image_new(int side);
void painter_image_free(PainterImage *image);

// Two box blurs in each direction. The radius is a fraction of the side.
void painter_image_blur(PainterImage *image, float radius);

// Bilinear. The image spans 0 to 1 and its edges extend for ever.
static inline Vec painter_image_at(const PainterImage *image, float x, float y) {
    float side = (float)image->side;
    x = clamp(x * side - 0.5f, 0, side - 1.001f);
    y = clamp(y * side - 0.5f, 0, side - 1.001f);
    int column = (int)x, row = (int)y;
    const Vec *above = &image->pixels[row * image->side + column], *below = above + image->side;
    float s = x - (float)column;
    return vec_mix(vec_mix(above[0], above[1], s), vec_mix(below[0], below[1], s), y - (float)row);
}
