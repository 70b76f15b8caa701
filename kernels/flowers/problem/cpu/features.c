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

// The share's corners of highest rank, in reading order. Ties at the cut go to the first.
static int strongest_corners(const uint32_t *cells, Share share, Corner *corners) {
    int histogram[RANKS] = {0};
    for (int cell = share.first_cell; cell < share.end_cell; cell++)
        histogram[entry_strength(cells[cell])]++;
    int cut = RANKS - 1, room_at_cut = share.quota;
    while (cut > 1 && histogram[cut] < room_at_cut)
        room_at_cut -= histogram[cut--];
    int count = 0;
    for (int cell = share.first_cell; cell < share.end_cell; cell++) {
        int rank = entry_strength(cells[cell]);
        if (rank > cut || (rank == cut && room_at_cut-- > 0))
            corners[count++] = corner_of_cell(cell, cells[cell]);
    }
    return count;
}

SHARED Axes axes_at(const uint8_t *centre, Pose pose) {
    int moment_x = 0, moment_y = 0;
    for (int dy = -PATCH_RADIUS; dy <= PATCH_RADIUS; dy++)
        for (int dx = -PATCH_RADIUS; dx <= PATCH_RADIUS + 1; dx++) { // 32 wide: whole vectors
            int value = centre[dy * WORK_SIDE + dx] * in_disc(dx, dy);
            moment_x += dx * value;
            moment_y += dy * value;
        }
    return patch_axes(moment_x, moment_y, pose);
}

// The offsets have a loop of their own, which the compiler can vectorise.
SHARED Descriptor descriptor_at(const uint8_t *centre, const BitTest *tests, Axes axes) {
    int a[DESCRIPTOR_BITS], b[DESCRIPTOR_BITS];
    for (int bit = 0; bit < DESCRIPTOR_BITS; bit++) {
        a[bit] = turned_offset(tests[bit].ax, tests[bit].ay, axes);
        b[bit] = turned_offset(tests[bit].bx, tests[bit].by, axes);
    }
    Descriptor descriptor = {{0}};
    for (int w = 0; w < DESCRIPTOR_WORDS; w++) {
        UNROLL
        for (int i = 0; i < 32; i++)
            descriptor.word[w] |= (uint32_t)(centre[a[32 * w + i]] < centre[b[32 * w + i]]) << i;
    }
    return descriptor;
}

SHARED void describe_share(const CpuFrame *frame, int number, int l, int *share_count) {
    Description what = description_of(number);
    Level level = frame->plan.level[l];
    Share share = frame->plan.share[what.set][l];
    FeatureSet *features = &frame->work->features[number];
    Corner corners[MAX_FEATURES];
    int count = *share_count = share.quota ? strongest_corners(frame->work->cells[l], share, corners) : 0;
    for (int i = 0; i < count; i++) {
        const uint8_t *centre =
            frame->work->smooth + (size_t)(level.first_row + corners[i].y) * WORK_SIDE + corners[i].x;
        Axes axes = axes_at(centre, what.pose);
        features->descriptors[share.first_slot + i] = descriptor_at(centre, frame->tests, axes);
        features->points[share.first_slot + i] =
            keypoint_of(corners[i], axes, level, frame->plan.level[0], what.pose);
    }
}

void cpu_pack_features(const CpuFrame *frame, int number, const int share_counts[LEVELS]) {
    FeatureSet *f = &frame->work->features[number];
    f->width = frame->plan.level[0].width;
    f->height = frame->plan.level[0].height;
    f->count = 0;
    for (int l = 0; l < LEVELS; l++) {
        int slot = frame->plan.share[description_of(number).set][l].first_slot;
        size_t count = (size_t)share_counts[l];
        memmove(&f->descriptors[f->count], &f->descriptors[slot], count * sizeof(Descriptor));
        memmove(&f->points[f->count], &f->points[slot], count * sizeof(Keypoint));
        f->count += (int)count;
    }
}

// Each bit compares two neighbours on a grid over the smallest level. One must be clearly darker, so that
// noise does not flip the bits of an even sky.
Descriptor cpu_outline(const CpuFrame *frame) {
    enum { GRID = 16, CLEARLY = 2 };
    Level level = frame->plan.level[LEVELS - 1];
    Descriptor outline = {{0}};
    for (int bit = 0; bit < DESCRIPTOR_BITS; bit++) {
        int y = (2 * (bit / GRID) + 1) * level.height / (2 * GRID), column = bit % GRID;
        const uint8_t *row = frame->work->smooth + (size_t)(level.first_row + y) * WORK_SIDE;
        int left = row[(2 * column + 1) * level.width / (2 * GRID + 2)];
        int right = row[(2 * column + 3) * level.width / (2 * GRID + 2)];
        outline.word[bit / 32] |= (uint32_t)(left + CLEARLY < right) << bit % 32;
    }
    return outline;
}

WITH_VECTORS(cpu_corners_band, corners_band, (const CpuFrame *frame, int l, int band), (frame, l, band))
WITH_VECTORS(cpu_describe_share, describe_share, (const CpuFrame *frame, int number, int l, int *count),
             (frame, number, l, count))
