#include "base/picture.h"

#include <math.h>
#include <string.h>

Picture *picture_new(int width, int height) {
    Picture *picture = g_atomic_rc_box_alloc(sizeof *picture + (size_t)width * height * 3);
    *picture = (Picture){.width = width, .height = height};
    return picture;
}

Picture *picture_ref(Picture *picture) {
    return picture ? g_atomic_rc_box_acquire(picture) : NULL;
}

static void release_device_copy(void *picture) {
    if (((Picture *)picture)->device_rgb)
        ((Picture *)picture)->free_device_rgb(((Picture *)picture)->device_rgb);
}

void picture_unref(Picture *picture) {
    if (picture)
        g_atomic_rc_box_release_full(picture, release_device_copy);
}

size_t picture_bytes(const Picture *picture) {
    return (size_t)picture->width * picture->height * 3;
}

// The share of new pixel `target` that old pixel `source` covers, when a new one spans `step` old ones.
static float coverage(int source, int target, double step) {
    return (float)((MIN(source + 1, (target + 1) * step) - MAX(source, target * step)) / step);
}

Picture *picture_shrunk(const Picture *picture, int width, int height) {
    Picture *shrunk = picture_new(width, height);
    double across = (double)picture->width / width, down = (double)picture->height / height;
    size_t row_bytes = (size_t)picture->width * 3;
    g_autofree float *row = g_new(float, row_bytes);
    uint8_t *out = shrunk->rgb;
    for (int y = 0; y < height; y++) {
        memset(row, 0, row_bytes * sizeof *row);
        for (int v = (int)(y * down); v < (y + 1) * down && v < picture->height; v++) {
            float share = coverage(v, y, down);
            for (size_t i = 0; i < row_bytes; i++)
                row[i] += share * (float)picture->rgb[v * row_bytes + i];
        }
        for (int x = 0; x < width; x++) {
            float sum[3] = {0.5f, 0.5f, 0.5f};
            for (int u = (int)(x * across); u < (x + 1) * across && u < picture->width; u++)
                for (int channel = 0; channel < 3; channel++)
                    sum[channel] += coverage(u, x, across) * row[3 * u + channel];
            for (int channel = 0; channel < 3; channel++)
                *out++ = (uint8_t)MIN(sum[channel], 255);
        }
    }
    return shrunk;
}

Picture *picture_within(Picture *picture, int side) {
    double scale = (double)side / MAX(picture->width, picture->height);
    if (scale >= 1)
        return picture_ref(picture);
    return picture_shrunk(picture, MAX(1, (int)lround(picture->width * scale)),
                          MAX(1, (int)lround(picture->height * scale)));
}
