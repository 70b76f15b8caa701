// petalscope rung
// place:   80
// label:   fused
// summary: tiles in shared memory, and one launch for the database
// why:     A few large kernels replace dozens of small ones, so there are fewer gaps and fewer
//          trips to memory.
// change:  Fusing the kernels
// shrinks: gaps
// counter: global_loads shared_loads

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// One launch matches every photo, because the kernel picks its photo by its block:
//
//     const FeatureSet *photo = &photos[blockIdx.x];
//
// The votes stay on the GPU, and a later kernel chooses among them. So the host need not wait
// in the middle of a request.
cudaError_t match(GpuRequest *r) {
    Buffers b = r->buffers;
    match_photos<<<dim3(r->photo_count, MATCH_BLOCKS), MATCH_THREADS, 0, r->stream>>>(
        r->query, r->photos, b.matches, b.votes);
    return cudaSuccess;
}

// Turning grey and filtering are one kernel. A block of 16×16 threads filters 64×32 pixels.
// A word holds two greys, from rows 16 apart, so that each min and max works on both.
__global__ void __launch_bounds__(256)
    filter_tiles(const uint8_t *__restrict__ rgb, const Shape *shape,
                 uint8_t *__restrict__ out) {
    enum { COLUMNS = 64 + 4, ROWS = 16 + 4 }; // with a border of two pixels
    __shared__ __align__(16) uint32_t tile[ROWS][COLUMNS];
    int width = shape->width;
    int height = shape->height;
    int left = blockIdx.x * 64;
    int top = blockIdx.y * 32;
    if (left >= width || top >= height)
        return;
    for (int i = threadIdx.y * 16 + threadIdx.x; i < ROWS * COLUMNS; i += 256) {
        int x = min(max(left + i % COLUMNS - 2, 0), width - 1);
        int y = top + i / COLUMNS - 2;
        int upper = 3 * (min(max(y, 0), height - 1) * width + x);
        int lower = 3 * (min(y + 16, height - 1) * width + x);
        tile[i / COLUMNS][i % COLUMNS] = luminance(rgb + upper) | luminance(rgb + lower) << 16;
    }
    __syncthreads();

    // A thread takes four pixels side by side. Their windows overlap, so it sorts 8 columns
    // in place of 20.
    int x = threadIdx.x * 4;
    int y = threadIdx.y;
    uint32_t columns[8][5];
#pragma unroll
    for (int c = 0; c < 8; c++) {
#pragma unroll
        for (int row = 0; row < 5; row++)
            columns[c][row] = tile[y + row][x + c];
        sort5(columns[c]);
    }
    uint32_t upper = 0;
    uint32_t lower = 0;
#pragma unroll
    for (int k = 0; k < 4; k++) {
        uint32_t window[5][5];
#pragma unroll
        for (int i = 0; i < 25; i++)
            window[i / 5][i % 5] = columns[k + i % 5][i / 5];
        uint32_t both = median_of_sorted_columns(window);
        upper |= (both & 255) << 8 * k;
        lower |= (both >> 16) << 8 * k;
    }

    // `out` is whole tiles wide and high, so a tile that overhangs the picture needs no test.
    int at = (top + y) * FLOWER_MAX_SIDE + left + x;
    *(uint32_t *)&out[at] = upper;
    *(uint32_t *)&out[at + 16 * FLOWER_MAX_SIDE] = lower;
}

void filter(const GpuRequest *r) {
    Scratch *s = r->buffers.scratch;
    dim3 block(16, 16);
    dim3 grid((r->shape.width + 63) / 64, (r->shape.height + 31) / 32);
    filter_tiles<<<grid, block, 0, r->stream>>>(s->rgb, r->device_shape, s->work.filtered);
}

// One launch searches all eight sizes of the picture for corners, in place of three for each.
// A block works on a tile of one level, with a halo of the pixels around it.
enum { TILE = 32, HALO = 4, PITCH = TILE + 2 * HALO, CELLS = TILE / CELL, THREADS = 256 };

// The 7×7 blur that the descriptors read: first down each column, then along each row.
__device__ void smooth_tile(const uint8_t *pixels, Level level, int left, int top,
                            uint8_t *smooth) {
    __shared__ uint16_t columns[TILE * PITCH];
    for (int i = threadIdx.x; i < TILE * PITCH; i += THREADS) {
        const uint8_t *p = &pixels[HALO * PITCH + i];
        columns[i] = blur_taps(p[-3 * PITCH], p[-2 * PITCH], p[-PITCH], p[0], p[PITCH],
                               p[2 * PITCH], p[3 * PITCH]);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < TILE * TILE; i += THREADS) {
        int x = i % TILE;
        int y = i / TILE;
        const uint16_t *c = &columns[y * PITCH + x + HALO];
        if (left + x < level.width && top + y < level.height)
            smooth[(level.first_row + top + y) * WORK_SIDE + left + x] =
                blurred(blur_taps(c[-3], c[-2], c[-1], c[0], c[1], c[2], c[3]));
    }
}

// Ranks a cell's best corner by Harris's measure. Eight threads share the work: each sums
// one row of the gradients around the corner, and shuffles add the rows.
__device__ uint32_t rank_corner(const uint8_t *cell, uint32_t best) {
    int dy = (int)threadIdx.x % 8 - HARRIS_RADIUS;
    Gradients sums = {0, 0, 0};
    if (dy <= HARRIS_RADIUS)
        add_gradient_row(&sums, &cell[(entry_y(best) + dy) * PITCH + entry_x(best)], PITCH);
    for (int step = 4; step > 0; step /= 2) {
        sums.xx += __shfl_xor_sync(0xffffffff, sums.xx, step);
        sums.yy += __shfl_xor_sync(0xffffffff, sums.yy, step);
        sums.xy += __shfl_xor_sync(0xffffffff, sums.xy, step);
    }
    return best ? cell_entry(corner_rank(sums), entry_x(best), entry_y(best)) : 0;
}

// The tile is read once, then scored, blurred, thinned and ranked in shared memory.
__global__ void __launch_bounds__(THREADS) search_tiles(Workspace *work, const Shape *shape) {
    enum { SCORED = TILE + 2 }; // a peak is compared with its neighbours
    __shared__ uint8_t pixels[PITCH * PITCH], scores[SCORED * SCORED];
    __shared__ uint32_t best[CELLS * CELLS];
    Level level = shape->plan.level[blockIdx.z];
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;
    int t = threadIdx.x;
    if (left >= level.width || top >= level.height)
        return;
    for (int i = t; i < PITCH * PITCH; i += THREADS) {
        int x = min(max(left + i % PITCH - HALO, 0), level.width - 1);
        int y = min(max(top + i / PITCH - HALO, 0), level.height - 1);
        pixels[i] = work->pyramid[(level.first_row + y) * WORK_SIDE + x];
    }
    if (t < CELLS * CELLS)
        best[t] = 0;
    __syncthreads();

    // FAST's score says how much a pixel looks like a corner.
    for (int i = t; i < SCORED * SCORED; i += THREADS) {
        int at = (i / SCORED + HALO - 1) * PITCH + i % SCORED + HALO - 1;
        scores[i] = fast_score_at(&pixels[at], PITCH);
    }
    smooth_tile(pixels, level, left, top, work->smooth); // its barrier completes the scores

    // Each cell of 8×8 pixels keeps its highest peak.
    for (int i = t; i < TILE * TILE; i += THREADS) {
        int x = i % TILE;
        int y = i / TILE;
        const uint8_t *score = &scores[(y + 1) * SCORED + x + 1];
        if (patch_fits(left + x, top + y, level) && is_peak(score, SCORED))
            atomicMax(&best[y / CELL * CELLS + x / CELL], cell_entry(*score, x, y));
    }
    __syncthreads();

    if (t < 8 * CELLS * CELLS) {
        int cell = t / 8;
        int x = cell % CELLS * CELL;
        int y = cell / CELLS * CELL;
        uint32_t entry = rank_corner(&pixels[(y + HALO) * PITCH + x + HALO], best[cell]);
        if (t % 8 == 0)
            work->cells[blockIdx.z][(top + y) / CELL * CELL_PITCH + (left + x) / CELL] = entry;
    }
}

void find_corners(const GpuRequest *r) {
    Level largest = r->shape.plan.level[0];
    dim3 grid((largest.width + TILE - 1) / TILE, (largest.height + TILE - 1) / TILE, LEVELS);
    search_tiles<<<grid, THREADS, 0, r->stream>>>(&r->buffers.scratch->work, r->device_shape);
}

void configure(Pipeline *pipeline) {
    pipeline->filter = filter;
    pipeline->find_corners = find_corners;
    pipeline->match = match;
}
