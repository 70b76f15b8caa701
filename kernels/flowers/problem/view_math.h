// The arithmetic of a view in perspective: where in the query each point of a photo shows, and whether the
// patch around it is really there.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "kernels/flowers/problem/feature_math.h"
#include "kernels/flowers/problem/match_math.h"

enum {
    VIEW_TERMS = 8,
    VIEW_FITS = 3,
    MIDDLE = WORK_SIDE * SUBPIXELS / 2, // points are measured from here, which keeps the sums small
    PATCH_DISTANCE = 48                 // bits that may differ in a patch that is found
};

// A homography, which takes a point (x, y) of the photo to the query:
//
//     ((t0 x + t1 y + t2) / w, (t3 x + t4 y + t5) / w), where w = t6 x + t7 y + 1
//
// The terms are times VIEW_ONE.
typedef struct {
    int64_t term[VIEW_TERMS];
} View;

#define VIEW_ONE ((int64_t)1 << 28)

// A pair gives two equations that are linear in the terms, one for each axis of the query. This is the factor
// of one term in one of them. Column VIEW_TERMS is the right-hand side.
SHARED int64_t view_factor(Pair p, int axis, int column) {
    int x = p.photo.x - MIDDLE, y = p.photo.y - MIDDLE;
    int target = (axis == 0 ? p.query.x : p.query.y) - MIDDLE;
    if (column >= 6)
        return column == 6 ? -x * target : column == 7 ? -y * target : target;
    if (column / 3 != axis)
        return 0;
    return column % 3 == 0 ? x : column % 3 == 1 ? y : 1;
}

// One entry of the normal equations of the least-squares fit. A few pairs close together cannot fix a
// perspective, so the two terms that make it are pulled a little towards zero.
SHARED double normal_equation(const Pair *pairs, int count, int row, int column) {
    int64_t sum = row == column && row >= 6 ? (int64_t)1 << 28 : 0;
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++)
            sum += view_factor(pairs[i], axis, row) * view_factor(pairs[i], axis, column);
    return (double)sum;
}

// Gauss-Jordan elimination. A compiler may or may not fuse a * b + c, so fma is spelt out: then the CPU and
// the GPU round alike. Where the pairs fix no sensible view, all terms are zero. That view shrinks
// every patch to a point, so none is found.
SHARED View solve_view(double equations[VIEW_TERMS][VIEW_TERMS + 1]) {
    const View none = {{0}};
    for (int pivot = 0; pivot < VIEW_TERMS; pivot++) {
        if (!(equations[pivot][pivot] > 1e-3))
            return none;
        for (int row = 0; row < VIEW_TERMS; row++) {
            double factor = row == pivot ? 0 : -equations[row][pivot] / equations[pivot][pivot];
            for (int column = pivot; column <= VIEW_TERMS; column++)
                equations[row][column] = fma(factor, equations[pivot][column], equations[row][column]);
        }
    }
    View view = none;
    for (int i = 0; i < VIEW_TERMS; i++) {
        double term = equations[i][VIEW_TERMS] / equations[i][i];
        double most = i >= 6 ? 0.01 : i % 3 == 2 ? 65536 : 64;
        if (!(fabs(term) < most))
            return none;
        view.term[i] = (int64_t)(term * (double)VIEW_ONE);
    }
    return view;
}

// A point, or a step, in 256ths of a pixel.
typedef struct {
    int x, y;
} FinePoint;

enum { FINE_PER_SUBPIXEL = 256 / SUBPIXELS, FAR_AWAY = 1 << 20 };

SHARED FinePoint fine_point(Keypoint point) {
    FinePoint fine = {point.x * FINE_PER_SUBPIXEL, point.y * FINE_PER_SUBPIXEL};
    return fine;
}

// From level 0 of the photo to level 0 of the query. A point near the horizon goes FAR_AWAY.
SHARED FinePoint through_view(View view, FinePoint point) {
    const int64_t *t = view.term;
    const int middle = MIDDLE * FINE_PER_SUBPIXEL;
    int64_t x = point.x - middle, y = point.y - middle;
    int64_t w = (t[6] * x + t[7] * y) / FINE_PER_SUBPIXEL + VIEW_ONE;
    FinePoint seen = {FAR_AWAY, FAR_AWAY};
    if (w > VIEW_ONE / 8) {
        seen.x = int_clamp((int)((t[0] * x + t[1] * y + t[2] * FINE_PER_SUBPIXEL) / w) + middle, -FAR_AWAY,
                           FAR_AWAY);
        seen.y = int_clamp((int)((t[3] * x + t[4] * y + t[5] * FINE_PER_SUBPIXEL) / w) + middle, -FAR_AWAY,
                           FAR_AWAY);
    }
    return seen;
}

SHARED int bits_apart(const Descriptor *a, const Descriptor *b) {
    int distance = 0;
    for (int w = 0; w < DESCRIPTOR_WORDS; w++)
        distance += count_bits(a->word[w] ^ b->word[w]);
    return distance;
}

// How far from where it should be a feature is looked for. That is in pixels of the feature's own level, and
// narrows with each round of fitting.
SHARED int reach_in_round(int round, Keypoint point) {
    return (3 + 2 * (VIEW_FITS - 1 - round)) * point.span;
}

// A level's features come in rows of cells, from the top down. So the two ends of a run of them bound the
// rest.
SHARED bool run_is_out_of_reach(Keypoint first, Keypoint last, FinePoint expected, int round) {
    int margin = reach_in_round(round, first) + CELL * first.span;
    return first.span == last.span &&
           (fine_point(last).y + margin < expected.y || fine_point(first).y - margin > expected.y);
}

// With a view, a feature of the photo need only be compared with the query's features near where it should
// be. That finds many pairs that the ratio test threw out. Returns the most alike of them, or -1.
SHARED int partner_in_view(View view, int round, const FeatureSet *query, Keypoint point,
                           const Descriptor *descriptor) {
    enum { RUN = 24 };
    FinePoint expected = through_view(view, fine_point(point));
    int partner = -1, least = MAX_DISTANCE;
    for (int first = 0; first < query->count; first += RUN) {
        int end = int_min(first + RUN, query->count);
        if (run_is_out_of_reach(query->points[first], query->points[end - 1], expected, round))
            continue;
        for (int q = first; q < end; q++) {
            FinePoint actual = fine_point(query->points[q]);
            int miss = int_max(abs(actual.x - expected.x), abs(actual.y - expected.y));
            if (miss > reach_in_round(round, query->points[q]))
                continue;
            int distance = bits_apart(&query->descriptors[q], descriptor);
            partner = distance < least ? q : partner;
            least = int_min(least, distance);
        }
    }
    return partner;
}

// A photo's patch as the query should show it: its centre, and one pixel's step along its direction and
// across that.
typedef struct {
    FinePoint centre, along, across;
} Patch;

SHARED FinePoint step_through_view(View view, FinePoint from, FinePoint centre, int cos, int sin, int span) {
    enum { REACH = 8 }; // in pixels, far enough that rounding does not matter
    FinePoint end = {from.x + REACH * span * cos / DIRECTION_UNIT,
                     from.y + REACH * span * sin / DIRECTION_UNIT};
    end = through_view(view, end);
    FinePoint step = {(end.x - centre.x) / REACH, (end.y - centre.y) / REACH};
    return step;
}

SHARED Patch patch_through_view(View view, Keypoint point) {
    FinePoint from = fine_point(point), centre = through_view(view, from);
    Patch patch = {centre, step_through_view(view, from, centre, point.cos, point.sin, point.span),
                   step_through_view(view, from, centre, -point.sin, point.cos, point.span)};
    return patch;
}

// The level of the query whose pixels are nearest in size to the patch's, or -1 if none is near.
SHARED int level_for_patch(Patch patch, const PyramidPlan *plan) {
    int64_t area = (int64_t)patch.along.x * patch.across.y - (int64_t)patch.along.y * patch.across.x;
    if (3 * area < 256 * 256)
        return -1;
    for (int l = 0; l < LEVELS; l++) {
        int64_t span = span_of_level(plan->level[l], plan->level[0]);
        if (5 * area < (l == LEVELS - 1 ? 15 : 6) * span * span)
            return l;
    }
    return -1;
}

SHARED FinePoint in_level(FinePoint point, Level level, Level base) {
    FinePoint scaled = {point.x * level.width / base.width, point.y * level.height / base.height};
    return scaled;
}

// The tests lie in a disc, which the view makes an ellipse.
SHARED bool patch_is_inside(Patch p, Level level) {
    int reach_x = (PATCH_RADIUS - 1) *
                      (int)sqrtf((float)((int64_t)p.along.x * p.along.x + (int64_t)p.across.x * p.across.x)) +
                  32;
    int reach_y = (PATCH_RADIUS - 1) *
                      (int)sqrtf((float)((int64_t)p.along.y * p.along.y + (int64_t)p.across.y * p.across.y)) +
                  32;
    return p.centre.x >= reach_x && p.centre.x + reach_x < 256 * level.width && p.centre.y >= reach_y &&
           p.centre.y + reach_y < 256 * level.height;
}

SHARED uint8_t pixel_of_patch(const uint8_t *pixels, Level level, Patch p, bool mirrored, int along,
                              int across) {
    int x = (p.centre.x + along * p.along.x + across * p.across.x) >> 8;
    int y = (p.centre.y + along * p.along.y + across * p.across.y) >> 8;
    return pixels[(level.first_row + y) * WORK_SIDE + (mirrored ? level.width - 1 - x : x)];
}

// The features of a mirrored query lie where the mirror shows them. A place is one of the query as it came.
SHARED Sighting sighting_at(FinePoint point, Level base, bool mirrored, PatchResult result) {
    const int side = PLACE_SIDE * FINE_PER_SUBPIXEL;
    int x = mirrored ? 256 * base.width - 1 - point.x : point.x;
    Sighting sighting = {(uint8_t)result, (uint8_t)(x / side), (uint8_t)(point.y / side)};
    return sighting;
}

// Makes a descriptor of the query just where the view puts a feature of the photo, and compares the two. So
// the query need not have had a corner there.
SHARED Sighting find_patch(const uint8_t *smooth, const PyramidPlan *plan, const BitTest *tests, View view,
                           bool mirrored, Keypoint point, const Descriptor *descriptor) {
    const Sighting unseen = {PATCH_OUT_OF_VIEW, 0, 0};
    Patch patch = patch_through_view(view, point);
    FinePoint centre = patch.centre;
    int l = level_for_patch(patch, plan);
    if (l < 0)
        return unseen;
    Level level = plan->level[l];
    patch.centre = in_level(patch.centre, level, plan->level[0]);
    patch.along = in_level(patch.along, level, plan->level[0]);
    patch.across = in_level(patch.across, level, plan->level[0]);
    if (!patch_is_inside(patch, level))
        return unseen;
    int distance = 0;
    for (int bit = 0; bit < DESCRIPTOR_BITS; bit++) {
        BitTest test = tests[bit];
        int a = pixel_of_patch(smooth, level, patch, mirrored, test.ax, test.ay);
        int b = pixel_of_patch(smooth, level, patch, mirrored, test.bx, test.by);
        distance += (a < b) != (descriptor->word[bit / 32] >> bit % 32 & 1);
    }
    return sighting_at(centre, plan->level[0], mirrored,
                       distance < PATCH_DISTANCE ? PATCH_FOUND : PATCH_DIFFERS);
}
