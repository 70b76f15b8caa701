#include "app/lessons/flowers/service/distort.h"

#include <math.h>
#include <string.h>

#include "base/portable.h"

// Bilinear, in 16.16 fixed point. Corners that the picture no longer reaches are black.
static void turn(const Picture *original, double degrees, uint8_t *out) {
    int width = original->width, height = original->height;
    double c = cos(degrees * G_PI / 180), s = sin(degrees * G_PI / 180);
    double middle_x = (width - 1) / 2.0, middle_y = (height - 1) / 2.0;
    int step_u = (int)lround(c * 65536), step_v = (int)lround(s * 65536);
    ptrdiff_t row = (ptrdiff_t)width * 3;
    memset(out, 0, picture_bytes(original));
    for (int y = 0; y < height; y++) {
        int u = (int)lround((middle_x - c * middle_x - s * (y - middle_y)) * 65536);
        int v = (int)lround((middle_y - s * middle_x + c * (y - middle_y)) * 65536);
        for (int x = 0; x < width; x++, u += step_u, v += step_v, out += 3) {
            if (u < 0 || v < 0 || u >> 16 >= width - 1 || v >> 16 >= height - 1)
                continue;
            const uint8_t *p = original->rgb + (v >> 16) * row + (ptrdiff_t)(u >> 16) * 3;
            int right = u >> 8 & 255, down = v >> 8 & 255;
            for (int channel = 0; channel < 3; channel++, p++) {
                int upper = p[0] * (256 - right) + p[3] * right;
                int lower = p[row] * (256 - right) + p[row + 3] * right;
                out[channel] = (uint8_t)((upper * (256 - down) + lower * down + 32768) >> 16);
            }
        }
    }
}

enum { TABLE = 1024 };

// Jumps from speck to speck, since the gaps are geometric: 5 % of the pixels cost 5 % of the draws.
static void add_specks(uint8_t *rgb, size_t pixels, double share, uint32_t counter) {
    size_t gaps[TABLE];
    for (int i = 0; i < TABLE; i++)
        gaps[i] = share < 1 ? (size_t)fmin(log((i + 0.5) / TABLE) / log1p(-share), 1e9) : 0;
    for (size_t at = gaps[hash32(counter++) % TABLE]; at < pixels; at += 1 + gaps[hash32(counter++) % TABLE])
        memset(rgb + 3 * at, 255, 3);
}

static void add_gaussian(uint8_t *rgb, size_t pixels, double sigma, uint32_t counter) {
    int offsets[TABLE];
    for (int i = 0; i < TABLE; i += 2) { // Box and Muller, with even radii and golden-angle turns
        double radius = sigma * sqrt(-2 * log((i + 1.0) / TABLE));
        offsets[i] = (int)lround(radius * cos(i * 1.19998161));
        offsets[i + 1] = -offsets[i];
    }
    for (size_t i = 0; i < pixels; i++) {
        uint32_t draws = hash32(counter++);
        for (int channel = 0; channel < 3; channel++, draws /= TABLE, rgb++)
            *rgb = (uint8_t)int_clamp(*rgb + offsets[draws % TABLE], 0, 255);
    }
}

void distort(const Picture *original, Distortion how, uint32_t seed, uint8_t *rgb) {
    uint32_t counter = hash32(seed);
    size_t pixels = picture_bytes(original) / 3;
    if (how.degrees != 0)
        turn(original, counter & 1 ? how.degrees : -how.degrees, rgb);
    else
        memcpy(rgb, original->rgb, pixels * 3);
    if (how.noise > 0 && how.kind == NOISE_SPECKS)
        add_specks(rgb, pixels, how.noise / 100, counter);
    else if (how.noise > 0)
        add_gaussian(rgb, pixels, 4 * how.noise, counter);
}
