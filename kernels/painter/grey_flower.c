#include "kernels/painter/grey_flower.h"

#include <glib.h>

#include "kernels/painter/painter.h"

enum { SEED = 0 };

static void *paint(G_GNUC_UNUSED void *unused) {
    static uint8_t grey[GREY_FLOWER_BYTES];
    g_autofree uint8_t *colours = g_malloc((size_t)3 * GREY_FLOWER_BYTES);
    painter_paint(SEED, GREY_FLOWER_SIDE, colours);
    for (size_t i = 0; i < GREY_FLOWER_BYTES; i++) {
        const uint8_t *rgb = &colours[3 * i];
        grey[i] =
            (uint8_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) / 256); // as bright as the eye finds it
    }
    return grey;
}

const uint8_t *grey_flower(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, paint, NULL);
}
