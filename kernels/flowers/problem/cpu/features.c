// The CPU finds corners, keeps the strongest and describes them.
#include <string.h>

#include "kernels/flowers/problem/cpu/stages.h"
#include "kernels/flowers/problem/feature_math.h"
#include "kernels/flowers/problem/pixel_math.h"

SHARED void score_row(const uint8_t *pixels, int width, uint8_t *restrict scores) {
    for (ptrdiff_t x = BORDER - 1; x <= width - BORDER; x++) {
        Packed ring[16], inverted[16];
        UNROLL
        for (int i = 0; i < 16; i++) {
            ring[i] = pixels[x + ring_offset(i, WORK_SIDE)];
            inverted[i] = (Packed)~ring[i];
        }
        scores[x] = fast_score(pixels[x], brightest_arc(ring), brightest_arc(inverted));
    }
}

// The entry of a cell's highest peak, with its FAST score replaced by its rank.
SHARED uint32_t ranked_entry(const uint16_t columns[CELL], const uint8_t *cell_pixels) {
    uint32_t best = 0;
    for (int i = 0; i < CELL; i++)
        best = columns[i] > best ? columns[i] : best;
    if (!entry_strength(best))
        return 0;
    Gradients sums = {0, 0, 0};
    for (ptrdiff_t dy = -HARRIS_RADIUS; dy <= HARRIS_RADIUS; dy++)
        add_gradient_row(&sums, cell_pixels + (entry_y(best) + dy) * WORK_SIDE + entry_x(best), WORK_SIDE);
    return cell_entry(corner_rank(sums), entry_x(best), entry_y(best));
}

SHARED void corners_band(const CpuFrame *frame, int l, int band) {
    Level level = frame->plan.level[l];
    const uint8_t *pixels = frame->work->pyramid + (size_t)level.first_row * WORK_SIDE;
    int origin = band * BAND_ROWS - 1; // the row of scores[0]
    int top = int_max(origin + 1, BORDER), bottom = int_min(origin + 1 + BAND_ROWS, level.height - BORDER);
    if (top >= bottom)
        return;
    uint8_t scores[(BAND_ROWS + 2) * WORK_SIDE];
    for (ptrdiff_t y = top - 1; y <= bottom; y++)
        score_row(pixels + y * WORK_SIDE, level.width, scores + (y - origin) * WORK_SIDE);

    for (int cell_top = top; cell_top < bottom; cell_top += CELL) {
        uint16_t columns[WORK_SIDE] = {0};
        for (int y = cell_top; y < int_min(cell_top + CELL, bottom); y++) {
            const uint8_t *row = scores + (ptrdiff_t)(y - origin) * WORK_SIDE;
            for (int x = BORDER; x < level.width - BORDER; x++) {
                uint16_t entry = (uint16_t)cell_entry(row[x] * is_peak(row + x, WORK_SIDE), x, y);
                columns[x] = entry > columns[x] ? entry : columns[x];
            }
        }
        for (int x = BORDER; x < level.width - BORDER; x += CELL)
            frame->work->cells[l][cell_top / CELL * CELL_PITCH + x / CELL] =
                ranked_entry(columns + x, pixels + (ptrdiff_t)cell_top * WORK_SIDE + x);
    }
}

// The `quota` corners of highest rank, in reading order. Ties at the cut go to the first.
static int strongest_corners(const uint32_t *cells, int quota, Corner *corners) {
    int histogram[RANKS] = {0};
    for (int cell = 0; cell < LEVEL_CELLS; cell++)
        histogram[entry_strength(cells[cell])]++;
    int cut = RANKS - 1, room_at_cut = quota;
    while (cut > 1 && histogram[cut] < room_at_cut)
        room_at_cut -= histogram[cut--];
    int count = 0;
    for (int cell = 0; cell < LEVEL_CELLS; cell++) {
        int rank = entry_strength(cells[cell]);
        if (rank > cut || (rank == cut && room_at_cut-- > 0))
            corners[count++] = corner_of_cell(cell, cells[cell]);
    }
    return count;
}

SHARED Direction direction_at(const uint8_t *centre) {
    int moment_x = 0, moment_y = 0;
    for (int dy = -PATCH_RADIUS; dy <= PATCH_RADIUS; dy++)
        for (int dx = -PATCH_RADIUS; dx <= PATCH_RADIUS + 1; dx++) { // 32 wide: whole vectors
            int value = centre[dy * WORK_SIDE + dx] * in_disc(dx, dy);
            moment_x += dx * value;
            moment_y += dy * value;
        }
    return patch_direction(moment_x, moment_y);
}

SHARED void describe_level(const CpuFrame *frame, int l, int *count) {
    Level level = frame->plan.level[l];
    FeatureSet *features = &frame->work->features;
    Corner corners[MAX_FEATURES];
    *count = strongest_corners(frame->work->cells[l], level.quota, corners);
    for (int i = 0; i < *count; i++) {
        const uint8_t *centre =
            frame->work->smooth + (size_t)(level.first_row + corners[i].y) * WORK_SIDE + corners[i].x;
        Direction direction = direction_at(centre);
        Descriptor descriptor = {{0}};
        for (int bit = 0; bit < DESCRIPTOR_BITS; bit++)
            descriptor.word[bit / 32] |= (uint32_t)descriptor_bit(centre, frame->tests[bit], direction)
                                         << bit % 32;
        features->descriptors[level.first_slot + i] = descriptor;
        features->points[level.first_slot + i] =
            keypoint_of(corners[i], direction, level, frame->plan.level[0]);
    }
}

WITH_VECTORS(cpu_corners_band, corners_band, (const CpuFrame *frame, int l, int band), (frame, l, band))
WITH_VECTORS(cpu_describe_level, describe_level, (const CpuFrame *frame, int l, int *count),
             (frame, l, count))
