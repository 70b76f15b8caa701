// The pictures that the first look cannot name: mirrored, far, near and slanted ones, and those that share a
// mark with the database.
#include "kernels/flowers/problem/match_math.h"
#include "tests/support/flowers.h"
#include "tests/support/snapshots.h"

enum { PHOTOS = 4, WIDTH = 500, HEIGHT = 375, NO_MARK = -1 };

static const Holding hard_holdings[] = {{.zoom = 0.25, .turn = 100},
                                        {.zoom = 4, .turn = 200},
                                        {.zoom = 0.7, .tilt = 60, .tilt_axis = 20},
                                        {.zoom = 0.7, .turn = 30, .tilt = 60, .tilt_axis = 110}};

typedef struct {
    const FlowerBackend *backend;
    void *instance;
    const FlowerRung *rung;
} Judge;

static const Picture *flower(uint32_t seed, int mark) {
    const Picture *plain = painted_flower(seed, WIDTH, HEIGHT);
    return mark == NO_MARK ? plain : marked(plain, (MarkKind)mark);
}

static PhotoFeatures *database_with(int mark) {
    PhotoFeatures *photos = keep(g_new(PhotoFeatures, PHOTOS), g_free);
    for (uint32_t i = 0; i < PHOTOS; i++)
        flower_describe(view_of(flower(i, mark)), &photos[i]);
    return photos;
}

static Judge open_judge(const FlowerBackend *backend, const PhotoFeatures *photos) {
    Error error;
    Judge judge = {backend, NULL, flowers_top_rung(backend != flower_cpu_backend())};
    void *index;
    assert_works(index = keep(backend->index_create(photos, PHOTOS, &error), backend->index_destroy));
    assert_works(judge.instance =
                     keep(backend->instance_create(index, 2, &error), backend->instance_destroy));
    return judge;
}

static Verdict ask_with(Judge judge, const Picture *picture, Batch batch) {
    Error error;
    RgbView view = view_of(picture);
    Verdict verdict;
    batch = (Batch){
        judge.rung, 1, &view, &verdict, .first_look_only = batch.first_look_only, .cancel = batch.cancel};
    assert_works(judge.backend->classify(judge.instance, &batch, &error));
    return verdict;
}

static Verdict ask(Judge judge, const Picture *picture) {
    return ask_with(judge, picture, (Batch){0});
}

static Verdict ask_twice(Judge judge, const Picture *picture) {
    assert_int_equal(ask_with(judge, picture, (Batch){.first_look_only = true}).photo, NO_PHOTO);
    return ask(judge, picture);
}

TEST(a_mirrored_photo_is_named_and_its_links_are_mirrored) {
    Judge judge = open_judge(flower_cpu_backend(), database_with(NO_MARK));
    assert_false(ask(judge, flower(2, NO_MARK)).mirrored);
    Verdict verdict = ask_twice(judge, mirror_image(flower(2, NO_MARK)));
    assert_int_equal(verdict.photo, 2);
    assert_true(verdict.mirrored);
    assert_int_equal(verdict.link_count, MAX_LINKS);
    for (int i = 0; i < MAX_LINKS; i++) {
        assert_near(verdict.links[i].query_x + verdict.links[i].photo_x, 65536, 1500);
        assert_near(verdict.links[i].query_y, verdict.links[i].photo_y, 2000);
    }
}

TEST(far_near_and_slanted_snapshots_are_named) {
    Judge judge = open_judge(flower_cpu_backend(), database_with(NO_MARK));
    for (uint32_t i = 0; i < G_N_ELEMENTS(hard_holdings); i++) {
        Verdict verdict = ask_twice(judge, snapshot_of(flower(i, NO_MARK), hard_holdings[i]));
        assert_int_equal(verdict.photo, i);
        assert_false(verdict.mirrored);
        // Another flower of the same variety.
        assert_int_equal(ask(judge, snapshot_of(flower(24 + i, NO_MARK), hard_holdings[i])).photo, NO_PHOTO);
    }
    Verdict verdict = ask_twice(judge, mirror_image(snapshot_of(flower(1, NO_MARK), hard_holdings[0])));
    assert_int_equal(verdict.photo, 1);
    assert_true(verdict.mirrored);
}

TEST(a_mark_that_photos_share_is_no_evidence) {
    for (int mark = 0; mark < MARK_KINDS; mark++) {
        Judge judge = open_judge(flower_cpu_backend(), database_with(mark));
        assert_int_equal(ask(judge, flower(3, mark)).photo, 3);
        assert_int_equal(ask(judge, mirror_image(flower(1, mark))).photo, 1);
        Verdict stranger = ask(judge, flower(9, mark));
        assert_true(stranger.score >= SURE_AGREEING); // or the mark would be no temptation
        assert_int_equal(stranger.photo, NO_PHOTO);
    }
}

TEST(copies_of_a_photo_are_not_its_rivals) {
    PhotoFeatures *photos = database_with(NO_MARK);
    photos[2] = photos[1];
    Judge judge = open_judge(flower_cpu_backend(), photos);
    assert_int_equal(ask_twice(judge, flower(1, NO_MARK)).photo, 1);
    assert_int_equal(ask_twice(judge, flower(1, MARK_LOGO)).photo, 1); // partly covered
}

TEST(another_version_of_a_photo_is_not_its_rival) {
    const Picture *versions[] = {cropped(flower(1, NO_MARK), 60, 0, HEIGHT, HEIGHT), flower(1, MARK_CAPTION)};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        PhotoFeatures *photos = database_with(NO_MARK);
        flower_describe(view_of(versions[i]), &photos[2]);
        Judge judge = open_judge(flower_cpu_backend(), photos);
        assert_in_range(ask_twice(judge, flower(1, MARK_LOGO)).photo, 1, 2);
    }
}

TEST(a_photo_is_named_under_a_mark_that_only_others_have) {
    PhotoFeatures *photos = database_with(MARK_LOGO);
    flower_describe(view_of(flower(3, NO_MARK)), &photos[3]);
    assert_int_equal(ask_twice(open_judge(flower_cpu_backend(), photos), flower(3, MARK_LOGO)).photo, 3);
}

static const Picture *slide_of(uint32_t seed) {
    return with_window(marked(flower(7, MARK_FRAME), MARK_WATERMARK), flower(seed, NO_MARK), 150);
}

TEST(a_template_that_is_most_of_each_photo_is_no_evidence) {
    PhotoFeatures *photos = database_with(NO_MARK);
    for (uint32_t i = 0; i < PHOTOS; i++)
        flower_describe(view_of(slide_of(i)), &photos[i]);
    Judge judge = open_judge(flower_cpu_backend(), photos);
    assert_int_equal(ask_twice(judge, slide_of(2)).photo, 2);
    assert_int_equal(ask(judge, slide_of(9)).photo, NO_PHOTO);
    assert_int_equal(ask(judge, mirror_image(slide_of(9))).photo, NO_PHOTO);
    assert_int_equal(ask(judge, cropped(slide_of(2), 0, 0, 170, HEIGHT)).photo, NO_PHOTO); // template alone
}

TEST(a_narrow_strip_of_a_photo_is_named) {
    PhotoFeatures *photos = database_with(NO_MARK);
    photos[2] = photos[1]; // which leaves it to the second look
    Judge judge = open_judge(flower_cpu_backend(), photos);
    assert_int_equal(ask_twice(judge, cropped(flower(1, NO_MARK), 0, 160, WIDTH, 60)).photo, 1);
}

TEST(a_cancelled_second_look_leaves_the_picture_unknown) {
    Judge judge = open_judge(flower_cpu_backend(), database_with(NO_MARK));
    Cancel cancel = CANCEL_LOWERED;
    const Picture *picture = mirror_image(flower(0, NO_MARK));
    assert_int_equal(ask_with(judge, picture, (Batch){.cancel = &cancel}).photo, 0);
    cancel_set(&cancel, true);
    assert_int_equal(ask_with(judge, picture, (Batch){.cancel = &cancel}).photo, NO_PHOTO);
}

static Workspace *workspace_of(Judge judge) {
    Error error;
    Workspace *work = keep(g_new(Workspace, 1), g_free);
    uint32_t matches[PHOTOS][MAX_FEATURES];
    assert_works(judge.backend->inspect(judge.instance, work, matches[0], &error));
    return work;
}

// `takes_all_tries` is false where the CPU stops early, and so has less to compare.
static void same_at_every_rung(Judge cpu, Judge gpu, const Picture *picture, bool takes_all_tries) {
    Verdict expected = ask_twice(cpu, picture);
    for (int mode = 0; mode < flowers_lesson.mode_count; mode++) {
        gpu.rung = flowers_rung(mode);
        if (!gpu.rung || !gpu.rung->on_gpu)
            continue;
        Verdict got = ask(gpu, picture);
        if (takes_all_tries && gpu.rung == flowers_top_rung(true))
            same_second_look(workspace_of(cpu), workspace_of(gpu));
        same_verdict(&expected, &got);
    }
}

TEST(gpu_second_look_equals_the_cpus) {
    gpu_setup();
    const PhotoFeatures *photos = database_with(MARK_FRAME);
    Judge cpu = open_judge(flower_cpu_backend(), photos), gpu = open_judge(flower_gpu_backend(), photos);
    same_at_every_rung(cpu, gpu, flower(2, MARK_FRAME), false);
    same_at_every_rung(cpu, gpu, flower(9, MARK_FRAME), true);
    same_at_every_rung(cpu, gpu, mirror_image(flower(1, MARK_FRAME)), true);
    for (uint32_t i = 0; i < G_N_ELEMENTS(hard_holdings); i++)
        same_at_every_rung(cpu, gpu, snapshot_of(flower(i, NO_MARK), hard_holdings[i]), true);
    same_at_every_rung(cpu, gpu, cropped(flower(9, MARK_FRAME), 0, 0, WIDTH, 60), true);
    same_at_every_rung(cpu, gpu, noise_picture(1, 1, 1), true);
    same_at_every_rung(cpu, gpu, noise_picture(2, FLOWER_MAX_SIDE, 1031), true);
}
