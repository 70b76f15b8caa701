// The input, the right result and the check, all on the CPU.
#include <glib.h>

#include "base/host.h"
#include "kernels/painter/grey_flower.h"
#include "kernels/stencil/problem/blur.h"

enum { GRAIN = 48, WORTH_THREADS = 1024 };

static inline uint8_t with_grain(const uint8_t *flower, int x, int y) {
    int grain = (int)(hash32((uint32_t)y << 16 | (uint32_t)x) % (2 * GRAIN)) - GRAIN;
    return (uint8_t)int_clamp(flower[y % GREY_FLOWER_SIDE * GREY_FLOWER_SIDE + x % GREY_FLOWER_SIDE] + grain,
                              1, 255);
}

uint8_t blur_input_at(int x, int y) {
    return with_grain(grey_flower(), x, y);
}

void blur_fill_input(uint8_t *in, int side) {
    const uint8_t *flower = grey_flower();
#pragma omp parallel for if (side > WORTH_THREADS)
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            in[y * side + x] = with_grain(flower, x, y);
}

// It sums down the columns first, which no rung does.
HOST_VECTORS void blur_row(const uint8_t *in, int side, int y, uint8_t *row) {
    g_autofree uint16_t *columns = g_new0(uint16_t, side + 2 * HALO);
    for (int dy = -HALO; dy <= HALO; dy++) {
        const uint8_t *source = in + (ptrdiff_t)int_clamp(y + dy, 0, side - 1) * side;
        for (int x = 0; x < side; x++)
            columns[HALO + x] += source[x];
    }
    for (int i = 0; i < HALO; i++) {
        columns[i] = columns[HALO];
        columns[HALO + side + i] = columns[HALO + side - 1];
    }
    for (int x = 0; x < side; x++) {
        uint16_t sum = 0;
        for (int dx = 0; dx < WINDOW_SIDE; dx++)
            sum += columns[x + dx];
        row[x] = (uint8_t)(sum / (WINDOW_SIDE * WINDOW_SIDE));
    }
}

Check blur_check(const Mode *mode, const uint8_t *in, const uint8_t *out, int side) {
    int differing = 0, worst = 0;
#pragma omp parallel for reduction(+ : differing) reduction(max : worst) if (side > WORTH_THREADS)
    for (int y = 0; y < side; y++) {
        g_autofree uint8_t *right = g_malloc(side);
        blur_row(in, side, y, right);
        for (int x = 0; x < side; x++) {
            int distance = abs(out[y * side + x] - right[x]);
            differing += distance > 0;
            worst = int_max(worst, distance);
        }
    }
    return (Check){worst <= (mode_has(mode, "needs", "library") ? 1 : 0), differing};
}
