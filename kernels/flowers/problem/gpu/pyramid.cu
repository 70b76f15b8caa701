// The pyramid: copies of the picture at eight sizes, so that a flower is found however large it shows.
#include "kernels/flowers/problem/gpu/pipeline.cuh"

enum { TILE_WIDTH = 32, TILE_HEIGHT = 16, THREADS = 256, MAX_TAPS = 8 };

// A block makes one tile, and blockIdx.z says of which level. Each pixel is a weighted mean of the source
// pixels that it covers.
__global__ void __launch_bounds__(THREADS)
    resample(const uint8_t *source, int pitch, const Shape *shape, int first_level, uint8_t *pyramid) {
    enum { LINES = TILE_WIDTH + TILE_HEIGHT }; // the tile's columns, and then its rows
    __shared__ int first[LINES], taps[LINES], weights[MAX_TAPS][LINES];
    Level level = shape->plan.level[first_level + blockIdx.z];
    int width = first_level == 0 ? shape->width : shape->plan.level[0].width;
    int height = first_level == 0 ? shape->height : shape->plan.level[0].height;
    int left = blockIdx.x * TILE_WIDTH;
    int top = blockIdx.y * TILE_HEIGHT;
    int t = threadIdx.x;
    if (left >= level.width || top >= level.height)
        return;

    // The weights need divisions, so they are worked out once for each column and each row.
    if (t < LINES) {
        Footprint f = t < TILE_WIDTH ? footprint(left + t, level.width, width)
                                     : footprint(top + t - TILE_WIDTH, level.height, height);
        first[t] = f.first;
        taps[t] = f.last - f.first + 1;
#pragma unroll
        for (int tap = 0; tap < MAX_TAPS; tap++)
            weights[tap][t] = footprint_weight(f, f.first + tap);
    }
    __syncthreads();

    int column = t % TILE_WIDTH;
    for (int y = t / TILE_WIDTH; y < TILE_HEIGHT; y += THREADS / TILE_WIDTH) {
        if (left + column >= level.width || top + y >= level.height)
            return;
        int row = TILE_WIDTH + y;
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

static dim3 grid_for(Level largest, int levels) {
    return dim3(ceil_div(largest.width, TILE_WIDTH), ceil_div(largest.height, TILE_HEIGHT), levels);
}

// Level 0 comes from the filtered picture, and every other level from level 0.
void build_pyramid(const GpuRequest *r) {
    Workspace *work = &r->buffers.scratch->work;
    const Level *levels = r->shape.plan.level;
    resample<<<grid_for(levels[0], 1), THREADS, 0, r->stream>>>(work->filtered, FLOWER_MAX_SIDE,
                                                                r->device_shape, 0, work->pyramid);
    resample<<<grid_for(levels[1], LEVELS - 1), THREADS, 0, r->stream>>>(work->pyramid, WORK_SIDE,
                                                                         r->device_shape, 1, work->pyramid);
}
