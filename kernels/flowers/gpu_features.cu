// The GPU finds corners, keeps the strongest and describes them.
#include "kernels/device/block.cuh"
#include "kernels/flowers/gpu.cuh"
#include "kernels/flowers/pixel_math.h"

enum {
    TILE = 32,
    HALO = 4, // FAST and Harris both reach this far once their neighbours are counted
    PITCH = TILE + 2 * HALO,
    SCORE_PITCH = TILE + 2,
    TILE_CELLS = TILE / CELL,
    CORNER_THREADS = 256
};

__device__ void smooth_tile(const uint8_t *pixels, Level level, int left, int top, uint8_t *smooth) {
    __shared__ uint16_t columns[TILE * PITCH];
    for (int i = threadIdx.x; i < TILE * PITCH; i += CORNER_THREADS) {
        const uint8_t *p = &pixels[HALO * PITCH + i];
        columns[i] =
            blur_taps(p[-3 * PITCH], p[-2 * PITCH], p[-PITCH], p[0], p[PITCH], p[2 * PITCH], p[3 * PITCH]);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < TILE * TILE; i += CORNER_THREADS) {
        int x = i % TILE, y = i / TILE;
        const uint16_t *c = &columns[y * PITCH + x + HALO];
        if (left + x < level.width && top + y < level.height)
            smooth[(level.first_row + top + y) * WORK_SIDE + left + x] =
                blurred(blur_taps(c[-3], c[-2], c[-1], c[0], c[1], c[2], c[3]));
    }
}

// Eight threads to a cell: each sums one row of the Harris window.
__device__ uint32_t ranked_entry(const uint8_t *cell_pixels, uint32_t best) {
    int dy = (int)threadIdx.x % 8 - HARRIS_RADIUS;
    Gradients sums = {0, 0, 0};
    if (dy <= HARRIS_RADIUS)
        add_gradient_row(&sums, &cell_pixels[(entry_y(best) + dy) * PITCH + entry_x(best)], PITCH);
    for (int step = 4; step > 0; step /= 2) {
        sums.xx += __shfl_xor_sync(WHOLE_WARP, sums.xx, step);
        sums.yy += __shfl_xor_sync(WHOLE_WARP, sums.yy, step);
        sums.xy += __shfl_xor_sync(WHOLE_WARP, sums.xy, step);
    }
    return best ? cell_entry(corner_rank(sums), entry_x(best), entry_y(best)) : 0;
}

// A tile is read once, then blurred, scored, thinned and ranked without leaving shared memory.
__global__ void __launch_bounds__(CORNER_THREADS) find_corners(Workspace *work, const Shape *shape) {
    __shared__ uint8_t pixels[PITCH * PITCH], scores[SCORE_PITCH * SCORE_PITCH];
    __shared__ uint32_t best[TILE_CELLS * TILE_CELLS];
    Level level = shape->plan.level[blockIdx.z];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE, t = threadIdx.x;
    if (left >= level.width || top >= level.height)
        return;
    for (int i = t; i < PITCH * PITCH; i += CORNER_THREADS) {
        int x = int_clamp(left + i % PITCH - HALO, 0, level.width - 1);
        int y = int_clamp(top + i / PITCH - HALO, 0, level.height - 1);
        pixels[i] = work->pyramid[(level.first_row + y) * WORK_SIDE + x];
    }
    if (t < TILE_CELLS * TILE_CELLS)
        best[t] = 0;
    __syncthreads();

    for (int i = t; i < SCORE_PITCH * SCORE_PITCH; i += CORNER_THREADS)
        scores[i] =
            fast_score_at(&pixels[(i / SCORE_PITCH + HALO - 1) * PITCH + i % SCORE_PITCH + HALO - 1], PITCH);
    smooth_tile(pixels, level, left, top, work->smooth); // its barrier also completes the scores

    for (int i = t; i < TILE * TILE; i += CORNER_THREADS) {
        int x = i % TILE, y = i / TILE;
        const uint8_t *score = &scores[(y + 1) * SCORE_PITCH + x + 1];
        if (patch_fits(left + x, top + y, level) && is_peak(score, SCORE_PITCH))
            atomicMax(&best[y / CELL * TILE_CELLS + x / CELL], cell_entry(*score, x, y));
    }
    __syncthreads();

    if (t < 8 * TILE_CELLS * TILE_CELLS) {
        int cell = t / 8, x = cell % TILE_CELLS * CELL, y = cell / TILE_CELLS * CELL;
        uint32_t entry = ranked_entry(&pixels[(y + HALO) * PITCH + x + HALO], best[cell]);
        if (t % 8 == 0)
            work->cells[blockIdx.z][(top + y) / CELL * CELL_PITCH + (left + x) / CELL] = entry;
    }
}

// A block to a level, and a thread to a rank. A histogram finds the cut, so nothing is sorted. The
// corners stay in reading order, as on the CPU.
__global__ void __launch_bounds__(RANKS) keep_strongest(GpuScratch *scratch, const Shape *shape) {
    enum { OWN = LEVEL_CELLS / RANKS };
    __shared__ int histogram[RANKS], cut, room_at_cut;
    Level level = shape->plan.level[blockIdx.x];
    int t = threadIdx.x, total;
    histogram[t] = 0;
    __syncthreads();
    uint32_t entries[OWN];
    UNROLL for (int i = 0; i < OWN; i++) {
        int cell = t * OWN + i; // cells outside the level are left over from other pictures
        bool inside = cell % CELL_PITCH * CELL < level.width && cell / CELL_PITCH * CELL < level.height;
        entries[i] = inside ? scratch->work.cells[blockIdx.x][cell] : 0;
        if (entries[i])
            atomicAdd(&histogram[entry_strength(entries[i])], 1);
    }
    __syncthreads();

    int rank = RANKS - 1 - t, stronger = block_sum_before(histogram[rank], &total);
    if (rank >= 1 && stronger < level.quota && (rank == 1 || stronger + histogram[rank] >= level.quota)) {
        cut = rank;
        room_at_cut = level.quota - stronger;
    }
    __syncthreads();

    int own = 0; // counts those above the cut in its low half, and those at the cut in its high half
    UNROLL for (int i = 0; i < OWN; i++) {
        own += (entry_strength(entries[i]) > cut) + ((entry_strength(entries[i]) == cut) << 16);
    }
    int before = block_sum_before(own, &total), above = before & 0xffff, tied = before >> 16;
    UNROLL for (int i = 0; i < OWN; i++) {
        int strength = entry_strength(entries[i]);
        if (strength > cut || (strength == cut && tied < room_at_cut))
            scratch->corners[level.first_slot + above + int_min(tied, room_at_cut)] =
                corner_of_cell(t * OWN + i, entries[i]);
        above += strength > cut;
        tied += strength == cut;
    }
    if (t == 0)
        scratch->level_counts[blockIdx.x] = (total & 0xffff) + int_min(total >> 16, room_at_cut);
}

enum { DESCRIBE_THREADS = 128 };

// A warp to a corner: a lane sums one column of the patch, and a ballot gathers 32 bits at a time.
__global__ void __launch_bounds__(DESCRIBE_THREADS)
    describe(GpuScratch *scratch, const BitTest *tests, const Shape *__restrict__ shape) {
    const PyramidPlan &plan = shape->plan;
    FeatureSet *features = &scratch->work.features;
    int feature = (blockIdx.x * DESCRIBE_THREADS + threadIdx.x) / WARP, lane = threadIdx.x % WARP;
    int count = 0, slot = -1;
    Level level = plan.level[0];
    UNROLL for (int l = 0; l < LEVELS; l++) {
        if (feature >= count && feature < count + scratch->level_counts[l]) {
            level = plan.level[l];
            slot = level.first_slot + feature - count;
        }
        count += scratch->level_counts[l];
    }
    if (feature == 0 && lane == 0) {
        features->count = count;
        features->width = plan.level[0].width;
        features->height = plan.level[0].height;
    }
    if (slot < 0)
        return;

    Corner corner = scratch->corners[slot];
    const uint8_t *centre = &scratch->work.smooth[(level.first_row + corner.y) * WORK_SIDE + corner.x];
    int dx = lane - PATCH_RADIUS, column = 0, moment_y = 0;
    UNROLL for (int dy = -PATCH_RADIUS; dy <= PATCH_RADIUS; dy++) {
        int value = in_disc(dx, dy) ? centre[dy * WORK_SIDE + dx] : 0;
        column += value;
        moment_y += dy * value;
    }
    Direction direction = patch_direction(warp_sum(dx * column), warp_sum(moment_y));

    uint32_t own_word = 0;
    UNROLL for (int w = 0; w < DESCRIPTOR_WORDS; w++) {
        bool bit = descriptor_bit(centre, tests[w * WARP + lane], direction);
        uint32_t word = __ballot_sync(WHOLE_WARP, bit);
        own_word = lane == w ? word : own_word;
    }
    if (lane < DESCRIPTOR_WORDS)
        features->descriptors[feature].word[lane] = own_word;
    if (lane == 0)
        features->points[feature] = keypoint_of(corner, direction, level, plan.level[0]);
}

void gpu_corners(const GpuFrame *f) {
    Level base = f->shape.plan.level[0];
    dim3 tiles(ceil_div(base.width, TILE), ceil_div(base.height, TILE), LEVELS);
    if (f->rung < RUNG_FUSED)
        gpu_cells_unfused(f);
    else
        find_corners<<<tiles, CORNER_THREADS, 0, f->stream>>>(&f->scratch->work, f->device_shape);
    keep_strongest<<<LEVELS, RANKS, 0, f->stream>>>(f->scratch, f->device_shape);
}

void gpu_describe(const GpuFrame *f) {
    describe<<<MAX_FEATURES * WARP / DESCRIBE_THREADS, DESCRIBE_THREADS, 0, f->stream>>>(f->scratch, f->tests,
                                                                                         f->device_shape);
}
