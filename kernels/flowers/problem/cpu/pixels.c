// The CPU's passes over pixels: filter, resample and blur.
#include <string.h>

#include "kernels/flowers/problem/cpu/stages.h"
#include "kernels/flowers/problem/pixel_math.h"

enum { PADDED_SIDE = FLOWER_MAX_SIDE + 64 };

SHARED void luminance_row(RgbView picture, int y, uint8_t *restrict padded) {
    const uint8_t *rgb = picture.rgb + (size_t)int_clamp(y, 0, picture.height - 1) * picture.width * 3;
    uint8_t *row = padded + MEDIAN_RADIUS;
    for (ptrdiff_t x = 0; x < picture.width; x++)
        row[x] = luminance(rgb + 3 * x);
    row[-2] = row[-1] = row[0];
    row[picture.width] = row[picture.width + 1] = row[picture.width - 1];
}

SHARED void filter_band(const CpuFrame *frame, int band) {
    RgbView picture = frame->picture;
    // Columns get sorted, so the five rows can sit in any order: each new one replaces the oldest.
    uint8_t rows[5][PADDED_SIDE] = {{0}}, sorted[5][PADDED_SIDE] = {{0}};
    int top = band * BAND_ROWS, bottom = int_min(top + BAND_ROWS, picture.height);
    for (int y = top - MEDIAN_RADIUS; y < top + MEDIAN_RADIUS; y++)
        luminance_row(picture, y, rows[(y + 5) % 5]);
    for (int y = top; y < bottom; y++) {
        luminance_row(picture, y + MEDIAN_RADIUS, rows[(y + MEDIAN_RADIUS) % 5]);
        for (int x = 0; x < picture.width + 2 * MEDIAN_RADIUS; x++) {
            Packed column[5] = {rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x]};
            sort5(column);
            UNROLL
            for (int r = 0; r < 5; r++)
                sorted[r][x] = column[r];
        }
        uint8_t *restrict out = frame->work->filtered + (size_t)y * FLOWER_MAX_SIDE;
        for (ptrdiff_t x = 0; x < picture.width; x++) {
            Packed window[5][5];
            UNROLL
            for (int i = 0; i < 25; i++)
                window[i / 5][i % 5] = sorted[i / 5][x + i % 5];
            out[x] = median_of_sorted_columns(window);
        }
    }
}

// Level 0 comes from the filtered picture, and every other level from level 0.
SHARED void resample_band(const CpuFrame *frame, int l, int band) {
    enum { MAX_TAPS = 8 };
    Level level = frame->plan.level[l], base = frame->plan.level[0];
    const uint8_t *source = l ? frame->work->pyramid : frame->work->filtered;
    size_t pitch = l ? WORK_SIDE : FLOWER_MAX_SIDE;
    int width = l ? base.width : frame->picture.width, height = l ? base.height : frame->picture.height;

    int first[WORK_SIDE], taps = 0;
    uint16_t weights[MAX_TAPS][WORK_SIDE];
    for (int x = 0; x < level.width; x++) {
        Footprint across = footprint(x, level.width, width);
        first[x] = across.first;
        taps = int_max(taps, across.last - across.first + 1);
        for (int tap = 0; tap < MAX_TAPS; tap++)
            weights[tap][x] = (uint16_t)footprint_weight(across, across.first + tap);
    }
    for (int y = band * BAND_ROWS; y < int_min((band + 1) * BAND_ROWS, level.height); y++) {
        uint16_t columns[PADDED_SIDE];
        memset(columns, 0, (size_t)(width + MAX_TAPS) * sizeof *columns);
        Footprint down = footprint(y, level.height, height);
        for (int row = down.first; row <= down.last; row++) {
            uint16_t weight = (uint16_t)footprint_weight(down, row);
            for (int x = 0; x < width; x++)
                columns[x] += (uint16_t)(weight * source[row * pitch + x]);
        }
        uint32_t sums[WORK_SIDE] = {0};
        for (int tap = 0; tap < taps; tap++)
            for (int x = 0; x < level.width; x++)
                sums[x] += (uint32_t)weights[tap][x] * columns[first[x] + tap];
        uint8_t *restrict out = frame->work->pyramid + (size_t)(level.first_row + y) * WORK_SIDE;
        for (int x = 0; x < level.width; x++)
            out[x] = resampled(sums[x]);
    }
}

SHARED void smooth_band(const CpuFrame *frame, int l, int band) {
    Level level = frame->plan.level[l];
    const uint8_t *source = frame->work->pyramid + (size_t)level.first_row * WORK_SIDE;
    for (int y = band * BAND_ROWS; y < int_min((band + 1) * BAND_ROWS, level.height); y++) {
        const uint8_t *r[2 * BLUR_RADIUS + 1];
        for (int i = 0; i <= 2 * BLUR_RADIUS; i++)
            r[i] = source + (size_t)int_clamp(y + i - BLUR_RADIUS, 0, level.height - 1) * WORK_SIDE;
        uint16_t padded[WORK_SIDE + 2 * BLUR_RADIUS] = {0}, *c = padded + BLUR_RADIUS;
        for (int x = 0; x < level.width; x++)
            c[x] = blur_taps(r[0][x], r[1][x], r[2][x], r[3][x], r[4][x], r[5][x], r[6][x]);
        for (int i = 1; i <= BLUR_RADIUS; i++) {
            c[-i] = c[0];
            c[level.width - 1 + i] = c[level.width - 1];
        }
        uint8_t *restrict out = frame->work->smooth + (size_t)(level.first_row + y) * WORK_SIDE;
        for (ptrdiff_t x = 0; x < level.width; x++)
            out[x] = blurred(blur_taps(c[x - 3], c[x - 2], c[x - 1], c[x], c[x + 1], c[x + 2], c[x + 3]));
    }
}

WITH_VECTORS(cpu_filter_band, filter_band, (const CpuFrame *frame, int band), (frame, band))
WITH_VECTORS(cpu_resample_band, resample_band, (const CpuFrame *frame, int l, int band), (frame, l, band))
WITH_VECTORS(cpu_smooth_band, smooth_band, (const CpuFrame *frame, int l, int band), (frame, l, band))
