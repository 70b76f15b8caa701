#include "kernels/network/pixels.h"

#include "kernels/network/resample.h"
#include "kernels/network/specks.h"

enum { SHORTER_SIDE = 256 };

// The taps' old pixels lie `step` bytes apart.
static void resample_pixel(uint8_t *pixel, const uint8_t *line, size_t step, const Taps *taps) {
    float sum[3] = {0.5f, 0.5f, 0.5f};
    for (int i = 0; i < taps->count; i++)
        for (int colour = 0; colour < 3; colour++)
            sum[colour] += taps->weights[i] * (float)line[(taps->first + i) * step + colour];
    for (int colour = 0; colour < 3; colour++)
        pixel[colour] = (uint8_t)int_clamp((int)sum[colour], 0, 255);
}

static Taps *taps_for_the_middle(int side, int shorter) {
    int scaled = int_max(SHORTER_SIDE, (int)(side * ((double)SHORTER_SIDE / shorter)));
    return taps_make(FOR_PICTURES, side, scaled, (scaled - PICTURE_SIDE) / 2, PICTURE_SIDE);
}

Picture *network_square(Picture *given) {
    g_autoptr(Picture) picture = picture_without_specks(given);
    int shorter = int_min(picture->width, picture->height);
    Taps *across = taps_for_the_middle(picture->width, shorter),
         *down = taps_for_the_middle(picture->height, shorter);
    g_autoptr(Picture) narrow = picture_new(PICTURE_SIDE, picture->height);
    for (int y = down[0].first; y < down[PICTURE_SIDE - 1].first + down[PICTURE_SIDE - 1].count; y++)
        for (int x = 0; x < PICTURE_SIDE; x++)
            resample_pixel(&narrow->rgb[3 * (y * PICTURE_SIDE + x)],
                           &picture->rgb[3 * (size_t)y * picture->width], 3, &across[x]);
    Picture *square = picture_new(PICTURE_SIDE, PICTURE_SIDE);
    for (int y = 0; y < PICTURE_SIDE; y++)
        for (int x = 0; x < PICTURE_SIDE; x++)
            resample_pixel(&square->rgb[3 * (y * PICTURE_SIDE + x)], &narrow->rgb[3 * x], 3 * PICTURE_SIDE,
                           &down[y]);
    taps_free(across, PICTURE_SIDE);
    taps_free(down, PICTURE_SIDE);
    return square;
}
