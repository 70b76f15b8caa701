// What is fixed before any pixel is read: the pyramid's shape and the descriptor's tests.
#include "kernels/flowers/problem/types.h"

#include <stdlib.h>

enum { FIRST_COARSE_LEVEL = 4, COARSE_FEATURES = 512 };

static const int long_sides[LEVELS] = {512, 420, 345, 283, 232, 190, 156, 128};

// The levels from `first` on share the set, each by the length of its side.
static void share_among_levels(Share shares[LEVELS], int first, int features) {
    int all_sides = 0, sides_before = 0;
    for (int l = first; l < LEVELS; l++)
        all_sides += long_sides[l];
    for (int l = first; l < LEVELS; l++) {
        int slot = features * sides_before / all_sides;
        sides_before += long_sides[l];
        shares[l] =
            (Share){0, LEVEL_CELLS, (int16_t)slot, (int16_t)(features * sides_before / all_sides - slot)};
    }
}

static Share band_of_level(Level level, int band) {
    int rows = ceil_div(level.height, CELL);
    return (Share){(int16_t)(rows * band / FINE_BANDS * CELL_PITCH),
                   (int16_t)(rows * (band + 1) / FINE_BANDS * CELL_PITCH), 0, MAX_FEATURES};
}

PyramidPlan flower_plan(int width, int height) {
    PyramidPlan plan = {0};
    int long_side = int_max(width, height), row = 0;
    for (int l = 0; l < LEVELS; l++) {
        Level *level = &plan.level[l];
        level->width = int_max(1, (width * long_sides[l] + long_side / 2) / long_side);
        level->height = int_max(1, (height * long_sides[l] + long_side / 2) / long_side);
        level->first_row = row;
        row += level->height;
    }
    share_among_levels(plan.share[SET_MAIN], 0, MAX_FEATURES);
    share_among_levels(plan.share[SET_COARSE], FIRST_COARSE_LEVEL, COARSE_FEATURES);
    for (int band = 0; band < FINE_BANDS; band++)
        plan.share[SET_FINE + band][0] = band_of_level(plan.level[0], band);
    return plan;
}

static int draw(uint32_t *counter, int reach) {
    return (int)(hash32((*counter)++) % (uint32_t)(2 * reach + 1)) - reach;
}

static bool in_patch(int x, int y) {
    return x * x + y * y <= (PATCH_RADIUS - 1) * (PATCH_RADIUS - 1);
}

static int separation(BitTest s, BitTest t) {
    int straight = abs(s.ax - t.ax) + abs(s.ay - t.ay) + abs(s.bx - t.bx) + abs(s.by - t.by);
    int crossed = abs(s.ax - t.bx) + abs(s.ay - t.by) + abs(s.bx - t.ax) + abs(s.by - t.ay);
    return int_min(straight, crossed);
}

// Every patch is turned so that its bright side lies along +x, so a test along x nearly always gives the
// same bit. These tests run mostly along y, and keep apart so that they ask different questions.
void flower_bit_tests(BitTest tests[DESCRIPTOR_BITS]) {
    uint32_t counter = 0;
    for (int count = 0; count < DESCRIPTOR_BITS;) {
        int ax = draw(&counter, PATCH_RADIUS), ay = draw(&counter, PATCH_RADIUS);
        int dx = draw(&counter, 4), dy = draw(&counter, 12);
        BitTest test = {(int8_t)ax, (int8_t)ay, (int8_t)(ax + dx), (int8_t)(ay + dy)};
        bool usable = in_patch(ax, ay) && in_patch(ax + dx, ay + dy) && abs(dy) >= 4;
        for (int earlier = 0; usable && earlier < count; earlier++)
            usable = separation(test, tests[earlier]) >= 5;
        if (usable)
            tests[count++] = test;
    }
}
