// What the flowers' tests share.
#pragma once

#include <string.h>

#include "app/lessons/flowers/flowers.h"
#include "tests/support/support.h"

static inline const FlowerRung *rung_named(const char *name) {
    int mode = lesson_mode_index(&flowers_lesson, name);
    assert_true(mode >= 0);
    return flowers_rung(mode);
}

static inline void same_rows(const char *stage, const void *a, const void *b, size_t pitch, size_t width,
                             int rows) {
    for (size_t y = 0; y < (size_t)rows; y++)
        if (memcmp((const char *)a + y * pitch, (const char *)b + y * pitch, width) != 0)
            flunk("stage '%s' differs in row %zu of %d", stage, y, rows);
}

// The stages up to the descriptors, for a picture of this size.
static inline void same_features(const Workspace *a, const Workspace *b, int width, int height) {
    same_rows("filter", a->filtered, b->filtered, FLOWER_MAX_SIDE, width, height);
    PyramidPlan plan = flower_plan(width, height);
    for (int l = 0; l < LEVELS; l++) {
        Level level = plan.level[l];
        int first = level.first_row * WORK_SIDE;
        same_rows("pyramid", a->pyramid + first, b->pyramid + first, WORK_SIDE, level.width, level.height);
        same_rows("smooth", a->smooth + first, b->smooth + first, WORK_SIDE, level.width, level.height);
        same_rows("corners", a->cells[l], b->cells[l], CELL_PITCH * sizeof(uint32_t),
                  ceil_div(level.width, CELL) * sizeof(uint32_t), ceil_div(level.height, CELL));
    }
    const FeatureSet *f = &a->features, *g = &b->features;
    assert_int_equal(f->count, g->count);
    same_rows("keypoints", f->points, g->points, sizeof(Keypoint), sizeof(Keypoint), f->count);
    same_rows("describe", f->descriptors, g->descriptors, sizeof(Descriptor), sizeof(Descriptor), f->count);
}

static inline void same_matches(const void *a, const void *b, int features, int photos) {
    same_rows("match", a, b, MAX_FEATURES * sizeof(uint32_t), features * sizeof(uint32_t), photos);
}

static inline void same_verdict(const Verdict *a, const Verdict *b) {
    assert_int_equal(a->photo, b->photo);
    assert_int_equal(a->score, b->score);
    assert_int_equal(a->link_count, b->link_count);
    same_rows("verify", a->links, b->links, sizeof(Link), sizeof(Link), a->link_count);
}
