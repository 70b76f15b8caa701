// The GPU's passes over pixels: luminance with the noise filter, then the pyramid.
#include "kernels/flowers/gpu.cuh"
#include "kernels/flowers/pixel_math.h"
#include "kernels/trace/step.cuh"

enum { RUN = 4, FILTER_THREADS = 16, TILE_WIDTH = RUN * FILTER_THREADS, HALF_HEIGHT = FILTER_THREADS };

// Each pixel becomes luminance once, in shared memory. A register holds one pixel from each half of
// the tile, so every min and max does two. A thread's four neighbouring medians share sorted columns.
__global__ void __launch_bounds__(FILTER_THREADS *FILTER_THREADS)
    filter_noise(const uint8_t *__restrict__ rgb, const Shape *shape, uint8_t *__restrict__ filtered) {
    enum { COLUMNS = TILE_WIDTH + 2 * MEDIAN_RADIUS, ROWS = HALF_HEIGHT + 2 * MEDIAN_RADIUS };
    int width = shape->width, height = shape->height;
    int left = blockIdx.x * TILE_WIDTH, top = blockIdx.y * 2 * HALF_HEIGHT;
    if (left >= width || top >= height)
        return;
    __shared__ __align__(16) Lane tile[ROWS][COLUMNS];
    for (int i = threadIdx.y * FILTER_THREADS + threadIdx.x; i < ROWS * COLUMNS;
         i += FILTER_THREADS * FILTER_THREADS) {
        int x = int_clamp(left + i % COLUMNS - MEDIAN_RADIUS, 0, width - 1);
        int y = top + i / COLUMNS - MEDIAN_RADIUS;
        int upper = 3 * (int_clamp(y, 0, height - 1) * width + x);
        int lower = 3 * (int_min(y + HALF_HEIGHT, height - 1) * width + x);
        tile[i / COLUMNS][i % COLUMNS] = luminance(rgb + upper) | luminance(rgb + lower) << 16;
    }
    __syncthreads();

    int x = threadIdx.x * RUN, y = threadIdx.y;
    Lane columns[RUN + 4][5];
    UNROLL for (int c = 0; c < RUN + 4; c++) {
        UNROLL for (int r = 0; r < 5; r++) columns[c][r] = tile[y + r][x + c];
        sort5(columns[c]);
    }
    uint32_t upper = 0, lower = 0;
    UNROLL for (int k = 0; k < RUN; k++) {
        Lane window[5][5];
        UNROLL for (int i = 0; i < 25; i++) window[i / 5][i % 5] = columns[k + i % 5][i / 5];
        Lane both = median_of_sorted_columns(window);
        upper |= (both & 255) << 8 * k;
        lower |= (both >> 16) << 8 * k;
    }
    // The buffer is whole tiles wide and high, so a tile that overhangs the picture needs no test.
    int at = (top + y) * FLOWER_MAX_SIDE + left + x;
    *(uint32_t *)&filtered[at] = upper;
    *(uint32_t *)&filtered[at + HALF_HEIGHT * FLOWER_MAX_SIDE] = lower;
}

enum { RESAMPLE_WIDTH = 32, RESAMPLE_HEIGHT = 16, RESAMPLE_THREADS = 256, MAX_TAPS = 8 };

// One level for each blockIdx.z. The weights need divisions, so a block works them out once for each of its
// columns and rows.
__global__ void __launch_bounds__(RESAMPLE_THREADS)
    resample(const uint8_t *source, int pitch, const Shape *shape, int first_level, uint8_t *pyramid) {
    enum { LINES = RESAMPLE_WIDTH + RESAMPLE_HEIGHT };
    __shared__ int first[LINES], taps[LINES], weights[MAX_TAPS][LINES];
    Level level = shape->plan.level[first_level + blockIdx.z];
    int width = first_level == 0 ? shape->width : shape->plan.level[0].width;
    int height = first_level == 0 ? shape->height : shape->plan.level[0].height;
    int left = blockIdx.x * RESAMPLE_WIDTH, top = blockIdx.y * RESAMPLE_HEIGHT, t = threadIdx.x;
    if (left >= level.width || top >= level.height)
        return;
    if (t < LINES) {
        Footprint f = t < RESAMPLE_WIDTH ? footprint(left + t, level.width, width)
                                         : footprint(top + t - RESAMPLE_WIDTH, level.height, height);
        first[t] = f.first;
        taps[t] = f.last - f.first + 1;
        UNROLL for (int tap = 0; tap < MAX_TAPS; tap++) weights[tap][t] = footprint_weight(f, f.first + tap);
    }
    __syncthreads();

    int column = t % RESAMPLE_WIDTH;
    for (int y = t / RESAMPLE_WIDTH; y < RESAMPLE_HEIGHT; y += RESAMPLE_THREADS / RESAMPLE_WIDTH) {
        if (left + column >= level.width || top + y >= level.height)
            return;
        int row = RESAMPLE_WIDTH + y;
        uint32_t sum = 0;
        for (int j = 0; j < taps[row]; j++) {
            uint32_t across = 0;
            for (int i = 0; i < taps[column]; i++)
                across += weights[i][column] * source[(first[row] + j) * pitch + first[column] + i];
            sum += weights[j][row] * across;
        }
        pyramid[(level.first_row + top + y) * WORK_SIDE + left + column] = resampled(sum);
    }
}

void gpu_filter(const GpuFrame *f) {
    if (f->rung < RUNG_FUSED)
        return gpu_filter_unfused(f);
    dim3 tiles(ceil_div(f->shape.width, TILE_WIDTH), ceil_div(f->shape.height, 2 * HALF_HEIGHT));
    note_launch("the filter", (const void *)filter_noise, FILTER_THREADS * FILTER_THREADS);
    filter_noise<<<tiles, dim3(FILTER_THREADS, FILTER_THREADS), 0, f->stream>>>(
        f->scratch->rgb, f->device_shape, f->scratch->work.filtered);
}

static dim3 resample_grid(Level largest, int levels) {
    return dim3(ceil_div(largest.width, RESAMPLE_WIDTH), ceil_div(largest.height, RESAMPLE_HEIGHT), levels);
}

void gpu_pyramid(const GpuFrame *f) {
    Workspace *work = &f->scratch->work;
    const Level *levels = f->shape.plan.level;
    resample<<<resample_grid(levels[0], 1), RESAMPLE_THREADS, 0, f->stream>>>(
        work->filtered, FLOWER_MAX_SIDE, f->device_shape, 0, work->pyramid);
    resample<<<resample_grid(levels[1], LEVELS - 1), RESAMPLE_THREADS, 0, f->stream>>>(
        work->pyramid, WORK_SIDE, f->device_shape, 1, work->pyramid);
}
