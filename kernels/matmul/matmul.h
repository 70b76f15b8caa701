// Matrix multiply on one GPU.
#pragma once

#include "kernels/matmul/matrices.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

typedef enum {
    GEMM_NAIVE,
    GEMM_COALESCED,
    GEMM_SHARED,
    GEMM_REGISTERS,
    GEMM_TUNED,
    GEMM_TENSOR,
    GEMM_CUBLAS
} Gemm;

// The order in which C's tiles finished. Of a larger grid, it keeps an even sample.
enum { MAX_ORDER_SIDE = 48, ORDER_PICTURE_SIDE = 384 };
typedef struct {
    int tile_rows, tile_columns; // entries of C that one block writes
    int rows, columns;
    float share[MAX_ORDER_SIDE * MAX_ORDER_SIDE]; // 0 for the first, 1 for the last
} TileOrder;

// From each tile's place in a grid of any size.
static inline void tile_order_sample(TileOrder *order, const unsigned *places, int rows, int columns) {
    order->rows = int_min(rows, MAX_ORDER_SIDE);
    order->columns = int_min(columns, MAX_ORDER_SIDE);
    for (int i = 0; i < order->rows * order->columns; i++) {
        int row = i / order->columns * rows / order->rows,
            column = i % order->columns * columns / order->columns;
        order->share[i] = (float)places[row * columns + column] / (float)int_max(1, rows * columns - 1);
    }
}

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

typedef enum { PEAK_FP32, PEAK_TENSOR, PEAK_L1, PEAKS } Peak;

typedef struct {
    void *(*open)(int n, Error *error);

    // Poisons the product. It comes before each run.
    bool (*reset)(void *resources, Error *error);

    // From A and B in pinned memory to C there; and after that, the kernel alone on a cold L2.
    bool (*trip)(void *resources, Gemm gemm, double *ms, Error *error);
    bool (*time_kernel)(void *resources, Gemm gemm, double *ms, Error *error);
    const float *(*product)(const void *resources);

    // One more launch of our own kernels, which notes each block's finish; and its picture, in device memory.
    bool (*watch)(void *resources, Gemm gemm, TileOrder *order, Error *error);
    bool (*paint)(void *resources, const TileOrder *order, void *device_rgb, uint8_t *host_rgb, Error *error);

    // A kernel that does nothing else. `amount` is its floating-point operations, or for L1 its bytes.
    bool (*time_peak)(void *resources, Peak peak, double *ms, double *amount, Error *error);
} MatmulKernels;

GPU_ONLY extern const MatmulKernels matmul_kernels;

C_API_END
