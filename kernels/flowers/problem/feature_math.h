// Per-corner arithmetic: strength, direction and the descriptor's bits.
#pragma once

#include <math.h>

#include "kernels/flowers/problem/types.h"

enum { HARRIS_RADIUS = 3 };

// A cell's entry is a strength above the corner's place in the cell, so that max picks the winner. It is 0
// for a cell with no corner.
SHARED uint32_t cell_entry(uint32_t strength, int x, int y) {
    return strength * CELL * CELL + (uint32_t)(y % CELL * CELL + x % CELL);
}

SHARED int entry_strength(uint32_t entry) {
    return (int)(entry / (CELL * CELL));
}

SHARED int entry_x(uint32_t entry) {
    return (int)(entry % CELL);
}

SHARED int entry_y(uint32_t entry) {
    return (int)(entry / CELL % CELL);
}

// A chosen corner, in the pixels of its level.
typedef struct {
    int16_t x, y;
} Corner;

SHARED Corner corner_of_cell(int cell, uint32_t entry) {
    Corner corner = {(int16_t)(cell % CELL_PITCH * CELL + entry_x(entry)),
                     (int16_t)(cell / CELL_PITCH * CELL + entry_y(entry))};
    return corner;
}

SHARED bool patch_fits(int x, int y, Level level) {
    return x >= BORDER && y >= BORDER && x < level.width - BORDER && y < level.height - BORDER;
}

// Sums of gradient products around a corner.
typedef struct {
    int xx, yy, xy;
} Gradients;

SHARED void add_gradient_row(Gradients *sums, const uint8_t *middle, int pitch) {
    UNROLL
    for (int x = -HARRIS_RADIUS; x <= HARRIS_RADIUS; x++) {
        const uint8_t *p = middle + x;
        int falling = p[pitch + 1] - p[-pitch - 1], rising = p[-pitch + 1] - p[pitch - 1];
        int gx = 2 * (p[1] - p[-1]) + falling + rising;
        int gy = 2 * (p[pitch] - p[-pitch]) + falling - rising;
        sums->xx += gx * gx;
        sums->yy += gy * gy;
        sums->xy += gx * gy;
    }
}

SHARED int top_bit(uint32_t value) {
#ifdef __CUDA_ARCH__
    return 31 - __clz((int)value);
#else
    return 31 - __builtin_clz(value);
#endif
}

SHARED int count_bits(uint32_t value) {
#ifdef __CUDA_ARCH__
    return __popc(value);
#else
    return __builtin_popcount(value);
#endif
}

// Harris strength as determinant over trace, on a log scale from 1 to RANKS - 1. It is high only where the
// picture changes in two directions, which FAST alone does not ask.
SHARED uint32_t corner_rank(Gradients g) {
    int64_t determinant = (int64_t)g.xx * g.yy - (int64_t)g.xy * g.xy;
    uint32_t strength = (uint32_t)(determinant / (g.xx + g.yy + 1)) + 32;
    int exponent = top_bit(strength);
    return (uint32_t)exponent * 32 + ((strength >> (exponent - 5)) & 31);
}

SHARED bool in_disc(int dx, int dy) {
    return dx * dx + dy * dy <= PATCH_RADIUS * PATCH_RADIUS;
}

// A unit vector times 4096.
typedef struct {
    int cos, sin;
} Direction;

// Towards the patch's centre of brightness. IEEE fixes the rounding of sqrtf, so the processors agree.
SHARED Direction patch_direction(int moment_x, int moment_y) {
    Direction direction = {4096, 0};
    int64_t squared = (int64_t)moment_x * moment_x + (int64_t)moment_y * moment_y;
    int64_t length = (int64_t)sqrtf((float)(squared * 256));
    if (length > 0) {
        direction.cos = (int)((int64_t)moment_x * 65536 / length);
        direction.sin = (int)((int64_t)moment_y * 65536 / length);
    }
    return direction;
}

// What a slanted view does to a direction: it shortens one axis to 0.6 of the other. The longer grows as far
// as the border allows. A slant is named after the angle of its short axis.
SHARED Direction slanted(Direction d, Pose pose) {
    enum { LONG = 288, SHORT = 174, MEAN = (LONG + SHORT) / 2, HALF_GAP = (LONG - SHORT) / 2 }; // in 256ths
    if (pose < POSE_SLANT_0)
        return d;
    int straight = pose == POSE_SLANT_0 ? -HALF_GAP : pose == POSE_SLANT_90 ? HALF_GAP : 0;
    int diagonal = pose == POSE_SLANT_45 ? -HALF_GAP : pose == POSE_SLANT_135 ? HALF_GAP : 0;
    Direction seen = {(int)(((int64_t)(MEAN + straight) * d.cos + (int64_t)diagonal * d.sin) / 256),
                      (int)(((int64_t)diagonal * d.cos + (int64_t)(MEAN - straight) * d.sin) / 256)};
    return seen;
}

// Where a descriptor's x and y run in the picture.
typedef struct {
    Direction along, across;
} Axes;

// A mirror turns the patch's direction with it, so all that is left to flip is the axis across that.
SHARED Axes patch_axes(int moment_x, int moment_y, Pose pose) {
    Direction moments = {moment_x, moment_y};
    moments = slanted(moments, pose);
    Direction along = patch_direction(moments.cos, moments.sin);
    int flip = pose == POSE_MIRRORED ? -1 : 1;
    Direction across = {-flip * along.sin, flip * along.cos};
    Axes axes = {slanted(along, pose), slanted(across, pose)};
    return axes;
}

SHARED int turned_offset(int x, int y, Axes axes) {
    int right = (x * axes.along.cos + y * axes.across.cos + 2048) >> 12;
    int down = (x * axes.along.sin + y * axes.across.sin + 2048) >> 12;
    return down * WORK_SIDE + right;
}

SHARED bool descriptor_bit(const uint8_t *centre, BitTest test, Axes axes) {
    return centre[turned_offset(test.ax, test.ay, axes)] < centre[turned_offset(test.bx, test.by, axes)];
}

// For Keypoint's `span`.
SHARED int span_of_level(Level level, Level base) {
    return 256 * int_max(base.width, base.height) / int_max(level.width, level.height);
}

SHARED Keypoint keypoint_of(Corner corner, Axes axes, Level level, Level base, Pose pose) {
    bool mirrored = pose == POSE_MIRRORED;
    Direction d = pose < POSE_SLANT_0 ? axes.along : patch_direction(axes.along.cos, axes.along.sin);
    int x = mirrored ? level.width - 1 - corner.x : corner.x;
    Keypoint point = {(int16_t)((2 * x + 1) * base.width * SUBPIXELS / (2 * level.width)),
                      (int16_t)((2 * corner.y + 1) * base.height * SUBPIXELS / (2 * level.height)),
                      (int8_t)((mirrored ? -d.cos : d.cos) * DIRECTION_UNIT / 4096),
                      (int8_t)(d.sin * DIRECTION_UNIT / 4096), (int16_t)span_of_level(level, base)};
    return point;
}
