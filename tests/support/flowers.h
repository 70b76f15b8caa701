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

static inline void same_set(const FeatureSet *f, const FeatureSet *g) {
    assert_int_equal(f->count, g->count);
    same_rows("keypoints", f->points, g->points, sizeof(Keypoint), sizeof(Keypoint), f->count);
    same_rows("describe", f->descriptors, g->descriptors, sizeof(Descriptor), sizeof(Descriptor), f->count);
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
    same_set(&a->features[0], &b->features[0]);
}

static inline void same_matches(const void *a, const void *b, int features, int photos) {
    same_rows("match", a, b, MAX_FEATURES * sizeof(uint32_t), features * sizeof(uint32_t), photos);
}

static inline void same_verdict(const Verdict *a, const Verdict *b) {
    assert_int_equal(a->photo, b->photo);
    assert_int_equal(a->score, b->score);
    assert_int_equal(a->mirrored, b->mirrored);
    assert_int_equal(a->link_count, b->link_count);
    same_rows("verify", a->links, b->links, sizeof(Link), sizeof(Link), a->link_count);
}

// After a second look that took all its tries.
static inline void same_second_look(const Workspace *a, const Workspace *b) {
    for (int number = 0; number < DESCRIPTIONS; number++)
        same_set(&a->features[number], &b->features[number]);
    for (size_t i = 0; i < G_N_ELEMENTS(a->candidates); i++) {
        const Candidate *c = &a->candidates[i], *d = &b->candidates[i];
        same_verdict(&c->verdict, &d->verdict);
        assert_int_equal(c->patches, d->patches);
        assert_int_equal(c->in_view, d->in_view);
        assert_int_equal(c->found, d->found);
        assert_memory_equal(c->found_places, d->found_places, sizeof c->found_places);
        assert_memory_equal(c->sightings, d->sightings, (size_t)c->patches * sizeof(Sighting));
    }
}
