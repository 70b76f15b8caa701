// The flower classifier's GPU kernels, on the CPU runner, give the CPU classifier's bits at every stage.
#include <string.h>

#include "tests/cpu_runner/flowers.h"
#include "tests/cpu_runner/running.h"
#include "tests/support/flowers.h"
#include "tests/support/snapshots.h"

enum { FLAT = 27, STRIP = 6 }; // heights

static void *zeroed(size_t bytes) {
    return keep(g_aligned_alloc0(1, bytes, 64), g_aligned_free);
}

// The picture is the last photo with some specks on it, so that it matches, though not perfectly.
static FlowerQuestion *make_question(int height, bool mirrored) {
    FlowerQuestion *question = zeroed(sizeof *question);
    question->height = height;
    question->first_look_only = !mirrored;
    for (uint32_t i = 0; i < FLOWER_PHOTOS; i++) {
        const Picture *photo = painted_flower(i, FLOWER_WIDTH, MAX(height, FLAT));
        flower_describe(view_of(photo), &question->photos[i]);
        memcpy(question->rgb, (mirrored ? mirror_image(photo) : photo)->rgb, picture_bytes(photo));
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
    Batch batch = {rung_named("cpu"), 1, &picture, &answer->verdict,
                   .first_look_only = question->first_look_only};
    void *index, *instance;
    assert_works(index =
                     keep(cpu->index_create(question->photos, FLOWER_PHOTOS, &error), cpu->index_destroy));
    assert_works(instance = keep(cpu->instance_create(index, 1, &error), cpu->instance_destroy));
    assert_works(cpu->classify(instance, &batch, &error));
    assert_works(cpu->inspect(instance, &answer->work, answer->matches[0], &error));
    return answer;
}

static FlowerAnswer *answer_of_runner(const FlowerQuestion *question, const char *rung, const char *kernel) {
    scratch_file("question", question, sizeof *question);
    json_t *results = run_fixture("flowers", scratch("."));
    assert_right(results, rung);
    assert_contains(keep(json_dumps(json_object_get(results, "launches"), 0), free), kernel);
    size_t length;
    const char *bytes = read_whole(scratch("answer"), &length);
    assert_int_equal(length, sizeof(FlowerAnswer));
    return memcpy(zeroed(length), bytes, length);
}

static void list_rungs_up_to(const char *name, FlowerQuestion *question) {
    for (int mode = 0; mode <= lesson_mode_index(&flowers_lesson, name); mode++)
        if (flowers_rung(mode) && flowers_rung(mode)->on_gpu)
            g_strlcat(question->ladder, text_of("%s ", flowers_lesson.modes[mode].source.path),
                      sizeof question->ladder);
}

// Returns the photo that both chose. `kernel` is one that must be launched.
static int assert_same_as_cpu(const char *name, const char *kernel, FlowerQuestion *question) {
    list_rungs_up_to(name, question);
    const FlowerAnswer *expected = answer_of_cpu(question), *got = answer_of_runner(question, name, kernel);
    assert_int_equal(got->has_stages, strcmp(name, "naive") != 0);
    if (got->has_stages)
        same_features(&expected->work, &got->work, FLOWER_WIDTH, question->height);
    if (got->has_stages && question->first_look_only)
        same_matches(expected->matches, got->matches, expected->work.features[0].count, FLOWER_PHOTOS);
    else if (got->has_stages)
        same_second_look(&expected->work, &got->work);
    same_verdict(&expected->verdict, &got->verdict);
    return expected->verdict.photo;
}

TEST(the_fused_stages_equal_the_cpus) {
    assert_int_equal(assert_same_as_cpu("fused", "filter_tiles", make_question(FLAT, false)),
                     FLOWER_PHOTOS - 1);
}

TEST(the_unfused_stages_equal_the_cpus) {
    assert_int_equal(assert_same_as_cpu("pinned", "filter_grey", make_question(FLAT, false)),
                     FLOWER_PHOTOS - 1);
}

TEST(the_naive_verdict_equals_the_cpus) {
    assert_int_equal(assert_same_as_cpu("naive", "filter_in_double", make_question(FLAT, false)),
                     FLOWER_PHOTOS - 1);
}

TEST(the_spread_check_equals_the_cpus) {
    assert_int_equal(assert_same_as_cpu("mapped", "try_hypotheses", make_question(FLAT, false)),
                     FLOWER_PHOTOS - 1);
}

static void assert_index_finds_the_photo(FlowerQuestion *question, int filler) {
    Verdict expected = answer_of_cpu(question)->verdict;
    assert_int_equal(expected.photo, FLOWER_PHOTOS - 1);
    expected.photo += filler;
    question->filler = filler;
    list_rungs_up_to("indexed", question);
    same_verdict(&expected, &answer_of_runner(question, "indexed", "pick_photos")->verdict);
}

// With more photos than pick_photos has threads.
TEST(the_index_finds_the_photo_among_filler) {
    assert_index_finds_the_photo(make_question(FLAT, false), 1100);
}

TEST(the_index_serves_the_second_look) {
    assert_index_finds_the_photo(make_question(48, true), 5);
}

// Most differ from those above only in their filter, so a strip of the picture is enough.
TEST(every_gpu_rung_equals_the_cpu_on_a_strip) {
    for (int mode = 0; mode < flowers_lesson.mode_count; mode++) {
        const FlowerRung *rung = flowers_rung(mode);
        if (rung && rung->on_gpu)
            assert_same_as_cpu(rung->name, strcmp(rung->name, "float") == 0 ? "filter_in_float" : "verify",
                               make_question(STRIP, false));
    }
}

TEST(the_second_look_equals_the_cpus) {
    assert_int_equal(assert_same_as_cpu("tuned", "verify_closely", make_question(48, true)),
                     FLOWER_PHOTOS - 1);
}

// It frees its buffers, and chooses each shortlist on the host.
TEST(the_naive_rung_takes_its_second_look_in_time) {
    assert_same_as_cpu("naive", "verify_closely", make_question(STRIP, true));
}
