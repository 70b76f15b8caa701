// Spoils a picture, to make a request of it.
#pragma once

#include "base/picture.h"

typedef enum { NOISE_SPECKS, NOISE_GAUSSIAN } NoiseKind;

typedef struct {
    NoiseKind kind;
    double noise;   // 0 to 100: the percentage of pixels turned white, or a quarter of the Gaussian's sigma
    double degrees; // one way or the other, by the seed
} Distortion;

// Writes a picture of the same size to `rgb`. The same seed gives the same pixels.
void distort(const Picture *original, Distortion how, uint32_t seed, uint8_t *rgb);
