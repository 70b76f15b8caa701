// The order in which the tiles of C finish. It is watched from outside, so a rung takes no notes.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

// Of a larger grid of tiles, it keeps an even sample.
enum { MAX_ORDER_SIDE = 48, MAX_ORDER_TILES = MAX_ORDER_SIDE * MAX_ORDER_SIDE, ORDER_PICTURE_SIDE = 384 };
typedef struct {
    int tile_rows, tile_columns;  // entries of C that one block writes; 0 where that is not known
    int rows, columns;            // 0 where the order was not seen
    float share[MAX_ORDER_TILES]; // 0 for the first, 1 for the last
} TileOrder;

// The tile that stands for this row or column of the sample.
SHARED int sampled_tile(int sample, int samples, int tiles) {
    return sample * tiles / samples;
}

// Sets the shares from when each sampled tile finished, on any clock.
void order_by_times(TileOrder *order, const uint64_t *times);

// One more run on the buffers of multiply_on_cpu. A tile is a row, and the rung must start each with memset.
bool watch_rows(void *buffers, const Run *run, TileOrder *order, Error *error);

// The CPU's adapter reports each memset.
void row_is_cleared(const void *row);

// More runs on the buffers of multiply_on_gpu, for a rung whose grid lies over C with x along the rows.
GPU_ONLY bool watch_tiles(void *buffers, const Run *run, double kernel_ms, TileOrder *order, Error *error);

// The picture, in device memory and on the host.
GPU_ONLY bool paint_order_on_gpu(void *buffers, const TileOrder *order, void *device_rgb, uint8_t *host_rgb,
                                 Error *error);

// One pixel of its picture, from dark blue for the first tile to yellow for the last.
SHARED void paint_order(const TileOrder *order, int x, int y, uint8_t *rgb) {
    const int stops[3][3] = {{48, 62, 150}, {34, 168, 150}, {250, 230, 70}}, side = ORDER_PICTURE_SIDE;
    int row = y * order->rows / side, column = x * order->columns / side;
    int along = (int)(order->share[row * order->columns + column] * 511), stop = along >> 8,
        part = along & 255;
    bool seam = (x + 1) * order->columns / side != column ||
                (order->columns > 1 && (y + 1) * order->rows / side != row);
    for (int c = 0; c < 3; c++)
        rgb[c] = (uint8_t)((stops[stop][c] * (256 - part) + stops[stop + 1][c] * part) >> (seam ? 9 : 8));
}

C_API_END
