#include "kernels/network/specks.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/portable.h"

// Brightness is the sum of the three colours, so that white stands out from yellow too.
enum { WHITE = 3 * 255, NEIGHBOURS = 8, SIDES = 4 };

// Those that share a side with the pixel come first.
static const int around[NEIGHBOURS][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                          {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static const uint8_t *pixel_at(const Picture *picture, int x, int y) {
    size_t row = (size_t)int_clamp(y, 0, picture->height - 1) * picture->width;
    return &picture->rgb[3 * (row + int_clamp(x, 0, picture->width - 1))];
}

static const uint8_t *neighbour(const Picture *picture, int x, int y, int which) {
    return pixel_at(picture, x + around[which][0], y + around[which][1]);
}

static int brightness(const uint8_t *pixel) {
    return pixel[0] + pixel[1] + pixel[2];
}

static bool stands_alone(const Picture *picture, int x, int y) {
    enum { STARK = 200 };
    int own = brightness(pixel_at(picture, x, y)), brighter = 0, darker = 0;
    for (int i = 0; i < SIDES; i++) {
        brighter += own - brightness(neighbour(picture, x, y, i)) > STARK;
        darker += brightness(neighbour(picture, x, y, i)) - own > STARK;
    }
    return brighter == SIDES || darker == SIDES;
}

// In 176 clean pictures, at most 0.2 % of the pixels stood alone.
static bool is_speckled(const Picture *picture) {
    enum { SAMPLES = 1 << 15 };
    const double least_share = 0.004;
    int alone = 0;
    for (uint32_t i = 0; i < SAMPLES; i++)
        alone += stands_alone(picture, (int)(hash32(2 * i) % picture->width),
                              (int)(hash32(2 * i + 1) % picture->height));
    return alone > least_share * SAMPLES;
}

static bool is_pure(const uint8_t *pixel) {
    return brightness(pixel) == WHITE || brightness(pixel) == 0;
}

// A pure white or black pixel takes the mean of its other neighbours. With hardly any, it is part of the
// photo.
static void mend_if_pure(const Picture *picture, int x, int y, uint8_t *pixel) {
    enum { SIDE_WEIGHT = 4, FEWEST = 3 };
    int sums[3] = {0}, total = 0, count = 0;
    for (int i = 0; i < NEIGHBOURS && is_pure(pixel); i++) {
        const uint8_t *other = neighbour(picture, x, y, i);
        int weight = is_pure(other) ? 0 : i < SIDES ? SIDE_WEIGHT : 1;
        for (int colour = 0; colour < 3; colour++)
            sums[colour] += weight * other[colour];
        total += weight;
        count += weight > 0;
    }
    for (int colour = 0; colour < 3 && count >= FEWEST; colour++)
        pixel[colour] = (uint8_t)((sums[colour] + total / 2) / total);
}

// A pixel that is far from its neighbours' median takes that. Specks are usually white, so of the two middle
// neighbours it is the darker.
static void mend_if_unlike(const Picture *picture, int x, int y, uint8_t *pixel) {
    enum { FAR = 72 };
    const uint8_t *sorted[NEIGHBOURS];
    for (int i = 0; i < NEIGHBOURS; i++) {
        const uint8_t *other = neighbour(picture, x, y, i);
        int at = i;
        for (; at > 0 && brightness(sorted[at - 1]) > brightness(other); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = other;
    }
    const uint8_t *median = sorted[NEIGHBOURS / 2 - 1];
    if (abs(brightness(pixel) - brightness(median)) > FAR)
        memcpy(pixel, median, 3);
}

static Picture *mended(const Picture *picture, void (*mend)(const Picture *, int x, int y, uint8_t *pixel)) {
    Picture *copy = picture_new(picture->width, picture->height);
    memcpy(copy->rgb, picture->rgb, picture_bytes(copy));
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            mend(picture, x, y, &copy->rgb[3 * ((size_t)y * picture->width + x)]);
    return copy;
}

// Mending only the pure pixels keeps all of the photo's detail. But JPEG leaves no speck pure, and then it
// takes the median, twice, since specks also lie in clusters.
Picture *picture_without_specks(Picture *picture) {
    if (!is_speckled(picture))
        return picture_ref(picture);
    g_autoptr(Picture) gently = mended(picture, mend_if_pure);
    if (!is_speckled(gently))
        return g_steal_pointer(&gently);
    g_autoptr(Picture) once = mended(gently, mend_if_unlike);
    return mended(once, mend_if_unlike);
}
