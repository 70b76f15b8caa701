// The first versions of the filter and the corner search: a thread a pixel, all through global memory.
#include "kernels/flowers/gpu.cuh"
#include "kernels/flowers/pixel_math.h"
#include "kernels/trace/step.cuh"

enum { SIDE = 16 };

typedef struct {
    int x, y;
} Pixel;

__device__ __forceinline__ Pixel own_pixel() {
    return {(int)(blockIdx.x * SIDE + threadIdx.x), (int)(blockIdx.y * SIDE + threadIdx.y)};
}

template <typename Tap>
__device__ __forceinline__ void write_median(int width, int height, uint8_t *filtered, Tap tap) {
    Pixel p = own_pixel();
    if (p.x >= width || p.y >= height)
        return;
    Lane window[5][5];
    UNROLL for (int c = 0; c < 5; c++) {
        Lane column[5];
        UNROLL for (int r = 0; r < 5; r++) column[r] =
            tap(int_clamp(p.y + r - 2, 0, height - 1) * width + int_clamp(p.x + c - 2, 0, width - 1));
        sort5(column);
        UNROLL for (int r = 0; r < 5; r++) window[r][c] = column[r];
    }
    filtered[p.y * FLOWER_MAX_SIDE + p.x] = (uint8_t)median_of_sorted_columns(window);
}

// The weights are whole 256ths, so double, float and integers all give the same grey.
// NOLINTBEGIN(bugprone-incorrect-roundings): nothing here is negative
__global__ void filter_in_double(const uint8_t *rgb, int width, int height, uint8_t *out) {
    write_median(width, height, out, [=](int at) {
        const uint8_t *p = &rgb[3 * at];
        return (Lane)(0.30078125 * p[0] + 0.5859375 * p[1] + 0.11328125 * p[2] + 0.5);
    });
}

__global__ void filter_in_float(const uint8_t *rgb, int width, int height, uint8_t *out) {
    write_median(width, height, out, [=](int at) {
        const uint8_t *p = &rgb[3 * at];
        return (Lane)(0.30078125f * p[0] + 0.5859375f * p[1] + 0.11328125f * p[2] + 0.5f);
    });
}
// NOLINTEND(bugprone-incorrect-roundings)

__global__ void to_grey(const uint8_t *rgb, int pixels, uint8_t *grey) {
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at < pixels)
        grey[at] = luminance(&rgb[3 * at]);
}

__global__ void filter_grey(const uint8_t *grey, int width, int height, uint8_t *out) {
    write_median(width, height, out, [=](int at) { return (Lane)grey[at]; });
}

void gpu_filter_unfused(const GpuFrame *f) {
    int width = f->shape.width, height = f->shape.height, pixels = width * height;
    dim3 tiles(ceil_div(width, SIDE), ceil_div(height, SIDE)), threads(SIDE, SIDE);
    GpuScratch *s = f->scratch;
    auto filter = f->rung < RUNG_FLOAT    ? filter_in_double
                  : f->rung == RUNG_FLOAT ? filter_in_float
                                          : filter_grey;
    note_launch("the filter", (const void *)filter, SIDE * SIDE);
    if (f->rung < RUNG_PRECOMPUTE) {
        filter<<<tiles, threads, 0, f->stream>>>(s->rgb, width, height, s->work.filtered);
        return;
    }
    to_grey<<<ceil_div(pixels, 256), 256, 0, f->stream>>>(s->rgb, pixels, s->plane);
    filter_grey<<<tiles, threads, 0, f->stream>>>(s->plane, width, height, s->work.filtered);
}

__global__ void smooth_level(const uint8_t *pixels, Level level, uint8_t *smooth) {
    Pixel p = own_pixel();
    if (p.x >= level.width || p.y >= level.height)
        return;
    uint16_t c[7];
    UNROLL for (int i = 0; i < 7; i++) {
        uint16_t v[7];
        UNROLL for (int j = 0; j < 7; j++) v[j] =
            pixels[int_clamp(p.y + j - 3, 0, level.height - 1) * WORK_SIDE +
                   int_clamp(p.x + i - 3, 0, level.width - 1)];
        c[i] = blur_taps(v[0], v[1], v[2], v[3], v[4], v[5], v[6]);
    }
    smooth[p.y * WORK_SIDE + p.x] = blurred(blur_taps(c[0], c[1], c[2], c[3], c[4], c[5], c[6]));
}

__global__ void score_level(const uint8_t *pixels, Level level, uint8_t *scores) {
    Pixel p = own_pixel();
    if (p.x >= FAST_RADIUS && p.y >= FAST_RADIUS && p.x < level.width - FAST_RADIUS &&
        p.y < level.height - FAST_RADIUS)
        scores[p.y * WORK_SIDE + p.x] = fast_score_at(&pixels[p.y * WORK_SIDE + p.x], WORK_SIDE);
}

// A thread to a cell.
__global__ void rank_cells(const uint8_t *pixels, const uint8_t *scores, Level level, uint32_t *cells) {
    Pixel cell = own_pixel();
    if (cell.x * CELL >= level.width || cell.y * CELL >= level.height)
        return;
    uint32_t best = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        int x = cell.x * CELL + i % CELL, y = cell.y * CELL + i / CELL;
        if (patch_fits(x, y, level) && is_peak(&scores[y * WORK_SIDE + x], WORK_SIDE))
            best = max(best, cell_entry(scores[y * WORK_SIDE + x], x, y));
    }
    Corner corner = corner_of_cell(cell.y * CELL_PITCH + cell.x, best);
    Gradients sums = {0, 0, 0};
    for (int dy = -HARRIS_RADIUS; best && dy <= HARRIS_RADIUS; dy++)
        add_gradient_row(&sums, &pixels[(corner.y + dy) * WORK_SIDE + corner.x], WORK_SIDE);
    cells[cell.y * CELL_PITCH + cell.x] = best ? cell_entry(corner_rank(sums), corner.x, corner.y) : 0;
}

void gpu_cells_unfused(const GpuFrame *f) {
    Workspace *work = &f->scratch->work;
    for (int l = 0; l < LEVELS; l++) {
        Level level = f->shape.plan.level[l];
        int first = level.first_row * WORK_SIDE;
        dim3 tiles(ceil_div(level.width, SIDE), ceil_div(level.height, SIDE)), threads(SIDE, SIDE);
        dim3 cell_tiles(ceil_div(level.width, SIDE * CELL), ceil_div(level.height, SIDE * CELL));
        smooth_level<<<tiles, threads, 0, f->stream>>>(work->pyramid + first, level, work->smooth + first);
        score_level<<<tiles, threads, 0, f->stream>>>(work->pyramid + first, level, f->scratch->plane);
        rank_cells<<<cell_tiles, threads, 0, f->stream>>>(work->pyramid + first, f->scratch->plane, level,
                                                          work->cells[l]);
    }
}
