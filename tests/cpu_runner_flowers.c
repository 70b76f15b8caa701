// The flower classifier's GPU kernels, on the CPU runner, give the CPU classifier's bits at every stage.
#include <string.h>

#include "tests/cpu_runner/flowers.h"
#include "tests/cpu_runner/running.h"

static void *zeroed(size_t bytes) {
    return keep(g_aligned_alloc0(1, bytes, 64), g_aligned_free);
}

// The picture is the last photo with some specks on it, so that it matches, though not perfectly.
static FlowerQuestion *make_question(void) {
    FlowerQuestion *question = zeroed(sizeof *question);
    for (uint32_t i = 0; i < FLOWER_PHOTOS; i++) {
        const Picture *photo = painted_flower(i, FLOWER_WIDTH, FLOWER_HEIGHT);
        flower_describe((RgbView){photo->rgb, FLOWER_WIDTH, FLOWER_HEIGHT}, &question->photos[i]);
        memcpy(question->rgb, photo->rgb, sizeof question->rgb);
    }
    for (uint32_t i = 0; i < sizeof question->rgb; i++)
        if (hash32(i) % 50 == 0)
            question->rgb[i] = 255;
    return question;
}

static FlowerAnswer *answer_of_cpu(const FlowerQuestion *question) {
    Error error;
    const FlowerBackend *cpu = flower_cpu_backend();
    FlowerAnswer *answer = zeroed(sizeof *answer);
    RgbView picture = {question->rgb, FLOWER_WIDTH, question->height};
    Batch batch = {RUNG_CPU, 1, &picture, &answer->verdict};
    void *index, *instance;
    assert_works(index =
                     keep(cpu->index_create(question->photos, FLOWER_PHOTOS, &error), cpu->index_destroy));
    assert_works(instance = keep(cpu->instance_create(index, 1, &error), cpu->instance_destroy));
    assert_works(cpu->classify(instance, &batch, &error));
    assert_works(cpu->inspect(instance, &answer->work, answer->matches[0], &error));
    return answer;
}

static FlowerAnswer *answer_of_runner(const FlowerQuestion *question, const char *filter) {
    scratch_file("question", question, sizeof *question);
    json_t *results = run_fixture("flowers", scratch("."));
    assert_right(results, filter);
    assert_contains(keep(json_dumps(json_object_get(results, "launches"), 0), free), filter);
    size_t length;
    const char *bytes = read_whole(scratch("answer"), &length);
    assert_int_equal(length, sizeof(FlowerAnswer));
    return memcpy(zeroed(length), bytes, length);
}

static void same_rows(const char *stage, const void *a, const void *b, size_t pitch, size_t width, int rows) {
    for (size_t y = 0; y < (size_t)rows; y++)
        if (memcmp((const char *)a + y * pitch, (const char *)b + y * pitch, width) != 0)
            flunk("stage '%s' differs in row %zu of %d", stage, y, rows);
}

static void same_stages(const FlowerAnswer *a, const FlowerAnswer *b, int height) {
    same_rows("filter", a->work.filtered, b->work.filtered, FLOWER_MAX_SIDE, FLOWER_WIDTH, height);
    PyramidPlan plan = flower_plan(FLOWER_WIDTH, height);
    for (int l = 0; l < LEVELS; l++) {
        Level level = plan.level[l];
        int first = level.first_row * WORK_SIDE;
        same_rows("pyramid", a->work.pyramid + first, b->work.pyramid + first, WORK_SIDE, level.width,
                  level.height);
        same_rows("smooth", a->work.smooth + first, b->work.smooth + first, WORK_SIDE, level.width,
                  level.height);
        same_rows("corners", a->work.cells[l], b->work.cells[l], CELL_PITCH * sizeof(uint32_t),
                  ceil_div(level.width, CELL) * sizeof(uint32_t), ceil_div(level.height, CELL));
    }
    const FeatureSet *f = &a->work.features, *g = &b->work.features;
    assert_int_equal(f->count, g->count);
    same_rows("keypoints", f->points, g->points, sizeof(Keypoint), sizeof(Keypoint), f->count);
    same_rows("describe", f->descriptors, g->descriptors, sizeof(Descriptor), sizeof(Descriptor), f->count);
    same_rows("match", a->matches, b->matches, sizeof a->matches[0], f->count * sizeof(uint32_t),
              FLOWER_PHOTOS);
    assert_int_equal(a->verdict.photo, b->verdict.photo);
    assert_int_equal(a->verdict.score, b->verdict.score);
    assert_int_equal(a->verdict.link_count, b->verdict.link_count);
    same_rows("verify", a->verdict.links, b->verdict.links, sizeof(Link), sizeof(Link),
              a->verdict.link_count);
}

// Returns the photo that both chose.
static int assert_same_as_cpu(const FlowerRung *rung, const char *filter, int height) {
    FlowerQuestion *question = make_question();
    question->rung = rung;
    question->height = height;
    const FlowerAnswer *expected = answer_of_cpu(question);
    same_stages(expected, answer_of_runner(question, filter), height);
    return expected->verdict.photo;
}

TEST(the_fused_stages_equal_the_cpus) {
    assert_int_equal(assert_same_as_cpu(RUNG_FUSED, "filter_noise", FLOWER_HEIGHT), FLOWER_PHOTOS - 1);
}

TEST(the_unfused_stages_equal_the_cpus) {
    assert_int_equal(assert_same_as_cpu(RUNG_PRECOMPUTE, "filter_grey", FLOWER_HEIGHT), FLOWER_PHOTOS - 1);
}

// These rungs differ from the one above only in their filter, so a strip of the picture is enough.
TEST(the_slower_filters_equal_the_cpus) {
    enum { STRIP = 6 };
    assert_same_as_cpu(RUNG_REUSE, "filter_in_double", STRIP);
    assert_same_as_cpu(RUNG_FLOAT, "filter_in_float", STRIP);
}
