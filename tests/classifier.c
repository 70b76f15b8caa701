// The classifier on the CPU against plain references, and the GPU against the CPU at every stage.
#include <string.h>

#include "app/lessons/flowers/database.h"
#include "app/lessons/flowers/service/distort.h"
#include "kernels/flowers/problem/match_math.h"
#include "kernels/flowers/problem/pixel_math.h"
#include "tests/support/flowers.h"

enum { PHOTOS = 10 };

typedef struct {
    const FlowerBackend *backend;
    void *instance;
    const FlowerRung *rung;
    bool first_look_only;
    Verdict verdict;
    Workspace work;
    uint32_t matches[PHOTOS][MAX_FEATURES];
} Resources;

static const PhotoFeatures *photo_features(void) {
    static PhotoFeatures features[PHOTOS];
    for (uint32_t i = 0; features[PHOTOS - 1].set[SET_MAIN].count == 0; i++)
        flower_describe(view_of(painted_flower(i, 500, 500)), &features[i]);
    return features;
}

static Resources *open_resources(const FlowerBackend *backend, int threads) {
    Error error;
    Resources *resources = keep(g_aligned_alloc0(1, sizeof(Resources), 64), g_aligned_free);
    resources->backend = backend;
    resources->rung = flowers_top_rung(backend != flower_cpu_backend());
    void *index;
    assert_works(index =
                     keep(backend->index_create(photo_features(), PHOTOS, &error), backend->index_destroy));
    assert_works(resources->instance =
                     keep(backend->instance_create(index, threads, &error), backend->instance_destroy));
    return resources;
}

static Verdict classify(Resources *resources, const Picture *picture) {
    Error error;
    RgbView view = view_of(picture);
    Batch batch = {resources->rung, 1, &view, &resources->verdict,
                   .first_look_only = resources->first_look_only};
    assert_works(resources->backend->classify(resources->instance, &batch, &error));
    assert_works(
        resources->rung == rung_named("naive") ||
        resources->backend->inspect(resources->instance, &resources->work, resources->matches[0], &error));
    return resources->verdict;
}

static Picture *spoilt(const Picture *original, Distortion how) {
    Picture *picture = noise_picture(0, original->width, original->height);
    distort(original, how, 1, picture->rgb);
    return picture;
}

static int compare_bytes(const void *a, const void *b) {
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

TEST(the_filter_is_the_median_of_the_luminance) {
    Resources *resources = open_resources(flower_cpu_backend(), 2);
    const Picture *p = noise_picture(1, 131, 70);
    classify(resources, p);
    for (int at = 0; at < p->width * p->height; at++) {
        int x = at % p->width, y = at / p->width;
        uint8_t window[25];
        for (int i = 0; i < 25; i++)
            window[i] = luminance(&p->rgb[3 * (int_clamp(y + i / 5 - 2, 0, p->height - 1) * p->width +
                                               int_clamp(x + i % 5 - 2, 0, p->width - 1))]);
        qsort(window, 25, 1, compare_bytes);
        assert_int_equal(resources->work.filtered[y * FLOWER_MAX_SIDE + x], window[12]);
    }
}

TEST(matching_finds_the_nearest_descriptor) {
    Resources *resources = open_resources(flower_cpu_backend(), 2);
    classify(resources, spoilt(painted_flower(3, 400, 400), (Distortion){NOISE_SPECKS, 10, 20}));
    const FeatureSet *query = &resources->work.features[0], *photo = &photo_features()[3].set[SET_MAIN];
    int matched = 0;
    for (int q = 0; q < query->count; q++) {
        uint32_t best = NO_MATCH, second = NO_MATCH;
        for (int p = 0; p < photo->count; p++) {
            uint32_t distance = 0;
            for (int w = 0; w < DESCRIPTOR_WORDS; w++)
                distance += __builtin_popcount(query->descriptors[q].word[w] ^ photo->descriptors[p].word[w]);
            keep_two_nearest(&best, &second, neighbour(distance, p));
        }
        assert_int_equal(resources->matches[3][q], clear_match(best, second));
        matched += resources->matches[3][q] != NO_MATCH;
    }
    assert_true(matched > 50);
}

TEST(spoilt_photos_are_recognised) {
    const Distortion ways[] = {
        {NOISE_SPECKS, 20, 0}, {NOISE_GAUSSIAN, 8, 0}, {NOISE_SPECKS, 5, 45}, {0, 0, 180}};
    Resources *resources = open_resources(flower_cpu_backend(), 2);
    for (int i = 0; i < PHOTOS; i++)
        assert_int_equal(classify(resources, spoilt(painted_flower(i, 640, 480), ways[i % 4])).photo, i);
}

TEST(links_join_the_same_place_in_both_pictures) {
    Verdict verdict = classify(open_resources(flower_cpu_backend(), 1),
                               spoilt(painted_flower(2, 500, 500), (Distortion){0, 0, 180}));
    assert_int_equal(verdict.link_count, MAX_LINKS);
    for (int i = 0; i < MAX_LINKS; i++) {
        assert_near(verdict.links[i].query_x + verdict.links[i].photo_x, 65536, 1000);
        assert_near(verdict.links[i].query_y + verdict.links[i].photo_y, 65536, 1000);
    }
}

TEST(strangers_noise_and_tiny_pictures_are_unknown) {
    Resources *resources = open_resources(flower_cpu_backend(), 2);
    for (int i = 0; i < 6; i++) // other flowers of the same varieties
        assert_int_equal(classify(resources, painted_flower(24 + i, 500, 500)).photo, NO_PHOTO);
    assert_int_equal(classify(resources, noise_picture(1, 600, 400)).photo, NO_PHOTO);
    assert_int_equal(classify(resources, noise_picture(2, 1, 1)).photo, NO_PHOTO);
    assert_int_equal(classify(resources, noise_picture(3, FLOWER_MAX_SIDE, 3)).photo, NO_PHOTO);
    assert_int_equal(
        classify(resources, spoilt(painted_flower(0, 500, 500), (Distortion){NOISE_SPECKS, 90, 0})).photo,
        NO_PHOTO);
}

TEST(near_duplicates_do_not_hide_a_match) {
    enum { COPIES = 2 * SHORTLIST };
    PhotoFeatures *copies = keep(g_new(PhotoFeatures, COPIES), g_free);
    const Picture *original = painted_flower(3, 400, 400);
    for (int i = 0; i < COPIES; i++)
        flower_describe(view_of(spoilt(original, (Distortion){NOISE_GAUSSIAN, 0.1 * (i / 2), 0})),
                        &copies[i]);
    const FlowerBackend *cpu = flower_cpu_backend();
    Error error;
    void *instance = keep(
        cpu->instance_create(keep(cpu->index_create(copies, COPIES, &error), cpu->index_destroy), 2, &error),
        cpu->instance_destroy);
    RgbView query = view_of(spoilt(original, (Distortion){NOISE_SPECKS, 10, 30}));
    Verdict verdict;
    Batch batch = {rung_named("cpu"), 1, &query, &verdict};
    assert_works(cpu->classify(instance, &batch, &error));
    assert_true(verdict.photo != NO_PHOTO && verdict.score > 100);
}

static void same_stages(const Resources *a, const Resources *b, const Picture *picture) {
    same_features(&a->work, &b->work, picture->width, picture->height);
    same_matches(a->matches, b->matches, a->work.features[0].count, PHOTOS);
    same_verdict(&a->verdict, &b->verdict);
}

// Large before small, so that what one picture leaves behind would show in the next.
static void same_on_every_shape(Resources *a, Resources *b) {
    const Picture *pictures[] = {spoilt(painted_flower(4, 1000, 1000), (Distortion){NOISE_SPECKS, 5, 0}),
                                 noise_picture(1, FLOWER_MAX_SIDE, 1031),
                                 spoilt(painted_flower(7, 641, 479), (Distortion){NOISE_GAUSSIAN, 5, 30}),
                                 painted_flower(30, 257, 383),
                                 noise_picture(2, 3, FLOWER_MAX_SIDE),
                                 noise_picture(3, 1, 1),
                                 painted_flower(9, 200, 200)};
    a->first_look_only = b->first_look_only = true; // a second look would replace the matches
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++) {
        classify(a, pictures[i]);
        for (int mode = flowers_lesson.mode_count - 1; mode >= 0; mode--) {
            const FlowerRung *rung = flowers_rung(mode);
            if (!rung || rung->on_gpu != b->rung->on_gpu)
                continue;
            b->rung = rung;
            classify(b, pictures[i]);
            same_stages(a, b, pictures[i]); // naive keeps no buffers, so only its verdict is new
        }
    }
    assert_int_equal(a->verdict.photo, 9);
}

TEST(vectors_and_threads_change_no_bit) {
    g_setenv("PETALSCOPE_NO_AVX2", "1", true);
    Resources *plain = open_resources(flower_cpu_backend(), 1);
    g_unsetenv("PETALSCOPE_NO_AVX2");
    same_on_every_shape(plain, open_resources(flower_cpu_backend(), 3));
}

TEST(gpu_stages_equal_the_cpus) {
    gpu_setup();
    same_on_every_shape(open_resources(flower_cpu_backend(), 2), open_resources(flower_gpu_backend(), 1));
}
