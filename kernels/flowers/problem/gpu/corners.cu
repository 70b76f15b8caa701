// The plain search for corners: three kernels for each level, which pass their results through global memory.
#include "kernels/flowers/problem/gpu/pipeline.cuh"

enum { SIDE = 16 }; // of a block

// The 7×7 blur that the descriptors read. A thread takes one pixel.
__global__ void smooth_level(const uint8_t *pixels, Level level, uint8_t *smooth) {
    int x = blockIdx.x * SIDE + threadIdx.x;
    int y = blockIdx.y * SIDE + threadIdx.y;
    if (x >= level.width || y >= level.height)
        return;
    uint16_t c[7];
#pragma unroll
    for (int i = 0; i < 7; i++) {
        uint16_t v[7];
#pragma unroll
        for (int j = 0; j < 7; j++) {
            int row = int_clamp(y + j - 3, 0, level.height - 1);
            int column = int_clamp(x + i - 3, 0, level.width - 1);
            v[j] = pixels[row * WORK_SIDE + column];
        }
        c[i] = blur_taps(v[0], v[1], v[2], v[3], v[4], v[5], v[6]);
    }
    smooth[y * WORK_SIDE + x] = blurred(blur_taps(c[0], c[1], c[2], c[3], c[4], c[5], c[6]));
}

// FAST's score says how much a pixel looks like a corner. A thread takes one pixel.
__global__ void score_level(const uint8_t *pixels, Level level, uint8_t *scores) {
    int x = blockIdx.x * SIDE + threadIdx.x;
    int y = blockIdx.y * SIDE + threadIdx.y;
    if (x >= FAST_RADIUS && y >= FAST_RADIUS && x < level.width - FAST_RADIUS &&
        y < level.height - FAST_RADIUS)
        scores[y * WORK_SIDE + x] = fast_score_at(&pixels[y * WORK_SIDE + x], WORK_SIDE);
}

// A thread takes one cell. It finds the highest peak of the scores there, and ranks it by Harris's measure.
__global__ void rank_cells(const uint8_t *pixels, const uint8_t *scores, Level level, uint32_t *cells) {
    int cell_x = blockIdx.x * SIDE + threadIdx.x;
    int cell_y = blockIdx.y * SIDE + threadIdx.y;
    if (cell_x * CELL >= level.width || cell_y * CELL >= level.height)
        return;
    uint32_t best = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        int x = cell_x * CELL + i % CELL;
        int y = cell_y * CELL + i / CELL;
        if (patch_fits(x, y, level) && is_peak(&scores[y * WORK_SIDE + x], WORK_SIDE))
            best = max(best, cell_entry(scores[y * WORK_SIDE + x], x, y));
    }
    Corner corner = corner_of_cell(cell_y * CELL_PITCH + cell_x, best);
    Gradients sums = {0, 0, 0};
    for (int dy = -HARRIS_RADIUS; best && dy <= HARRIS_RADIUS; dy++)
        add_gradient_row(&sums, &pixels[(corner.y + dy) * WORK_SIDE + corner.x], WORK_SIDE);
    cells[cell_y * CELL_PITCH + cell_x] = best ? cell_entry(corner_rank(sums), corner.x, corner.y) : 0;
}

void find_corners_level_by_level(const GpuRequest *r) {
    Workspace *work = &r->buffers.scratch->work;
    uint8_t *scores = r->buffers.scratch->plane;
    for (int l = 0; l < LEVELS; l++) {
        Level level = r->shape.plan.level[l];
        int first = level.first_row * WORK_SIDE;
        dim3 threads(SIDE, SIDE);
        dim3 tiles(ceil_div(level.width, SIDE), ceil_div(level.height, SIDE));
        dim3 cell_tiles(ceil_div(level.width, SIDE * CELL), ceil_div(level.height, SIDE * CELL));
        smooth_level<<<tiles, threads, 0, r->stream>>>(work->pyramid + first, level, work->smooth + first);
        score_level<<<tiles, threads, 0, r->stream>>>(work->pyramid + first, level, scores);
        rank_cells<<<cell_tiles, threads, 0, r->stream>>>(work->pyramid + first, scores, level,
                                                          work->cells[l]);
    }
}
