// The last rung of the flowers searches an index. It may miss a photo that matching them all would find, but
// seldom, and it is never wrong.
#include <stdlib.h>

#include "base/host.h"
#include "base/team.h"
#include "kernels/painter/painter.h"
#include "tests/support/flowers.h"
#include "tests/support/snapshots.h"

enum { PHOTO_SIDE = 256, REQUEST_SIDE = 400 };
enum { ASKED_PHOTOS = 1200, ASKED_STRANGERS = 120, ASKED = ASKED_PHOTOS + ASKED_STRANGERS };

// All its photos are painted alike, whether or not they are asked for.
typedef struct {
    int photos, marked_every;
    FeatureStore *store;
    Picture **marked_photos; // NULL for each photo that has no mark
    Picture *requests[ASKED];
} Trial;

typedef struct {
    const FlowerBackend *backend;
    const FlowerRung *rung;
    void *instance;
} Judge;

static Picture *paint(int seed, int side) {
    Picture *flower = picture_new(side, side);
    painter_paint((uint32_t)seed, side, flower->rgb);
    return flower;
}

static void describe_photo(void *context, int photo) {
    Trial *trial = context;
    g_autoptr(Picture) flower =
        trial->marked_photos[photo] ? picture_ref(trial->marked_photos[photo]) : paint(photo, PHOTO_SIDE);
    flower_describe(view_of(flower), &feature_store_array(trial->store)[photo]);
}

static void on_all_cores(int count, void (*task)(void *, int), Trial *trial) {
    Team *team = team_create(host_cores());
    team_run(team, count, task, trial);
    team_destroy(team);
}

static void paint_for_marking(void *context, int photo) {
    Trial *trial = context;
    if (photo % trial->marked_every == 0)
        trial->marked_photos[photo] = paint(photo, PHOTO_SIDE);
}

// With `marked_every` 0, no photo has the mark.
static Trial *open_trial(int photos, int marked_every, MarkKind kind) {
    Error error;
    Trial *trial = keep(g_new0(Trial, 1), g_free);
    trial->photos = photos;
    trial->marked_every = marked_every;
    trial->marked_photos = keep(g_new0(Picture *, photos), g_free);
    if (marked_every > 0)
        on_all_cores(photos, paint_for_marking, trial);
    for (int photo = 0; marked_every > 0 && photo < photos; photo += marked_every) {
        g_autoptr(Picture) plain = trial->marked_photos[photo];
        trial->marked_photos[photo] = marked(plain, kind);
    }
    assert_works(trial->store = feature_store_open(photos, true, NULL, &error));
    keep(trial->store, (GDestroyNotify)feature_store_close);
    on_all_cores(photos, describe_photo, trial);
    return trial;
}

static void *index_of(const Trial *trial, const FlowerBackend *backend) {
    Error error;
    const PhotoFeatures *photos = feature_store_array(trial->store);
    void *index;
    assert_works(index = backend->index_create_in_parts
                             ? backend->index_create_in_parts(
                                   photos, trial->photos, feature_store_releaser(trial->store), NULL, &error)
                             : backend->index_create(photos, trial->photos, &error));
    return keep(index, backend->index_destroy);
}

static Judge open_judge(const char *rung, const void *index) {
    Error error;
    Judge judge = {rung_named(rung)->on_gpu ? flower_gpu_backend() : flower_cpu_backend(), rung_named(rung)};
    assert_works(judge.instance = judge.backend->instance_create(index, host_cores(), &error));
    keep(judge.instance, judge.backend->instance_destroy);
    return judge;
}

static Verdict ask(Judge judge, const Picture *picture) {
    Error error;
    RgbView view = view_of(picture);
    Verdict verdict;
    assert_works(judge.backend->classify(judge.instance, &(Batch){judge.rung, 1, &view, &verdict}, &error));
    return verdict;
}

// The photos that are asked for lie evenly through the database.
static int truth_of(const Trial *trial, int i) {
    return i < ASKED_PHOTOS ? (int)((long)i * trial->photos / ASKED_PHOTOS) : NO_PHOTO;
}

static void make_request(void *context, int i) {
    static const Distortion ways[] = {{NOISE_SPECKS, 5, 0},
                                      {NOISE_SPECKS, 20, 0},
                                      {NOISE_GAUSSIAN, 5, 30},
                                      {NOISE_SPECKS, 10, 135},
                                      {NOISE_SPECKS, 30, 0}};
    Trial *trial = context;
    int truth = truth_of(trial, i);
    g_autoptr(Picture) flower = paint(truth == NO_PHOTO ? trial->photos + i : truth, REQUEST_SIDE);
    trial->requests[i] = picture_new(REQUEST_SIDE, REQUEST_SIDE);
    distort(flower, ways[i % G_N_ELEMENTS(ways)], (uint32_t)i, trial->requests[i]->rgb);
}

// PETALSCOPE_TEST_PHOTOS asks for a database of another size.
TEST(gpu_index_seldom_misses_and_is_never_wrong) {
    gpu_setup();
    const char *size = getenv("PETALSCOPE_TEST_PHOTOS");
    int photos = size ? (int)g_ascii_strtoll(size, NULL, 10) : 10000;
    assert_true(photos >= ASKED_PHOTOS);
    Trial *trial = open_trial(photos, 0, 0);
    on_all_cores(ASKED, make_request, trial);
    const void *index = index_of(trial, flower_gpu_backend());
    Judge tuned = open_judge("tuned", index), indexed = open_judge("indexed", index);

    int by_tuned = 0, by_index = 0, missed = 0, wrong = 0;
    for (int i = 0; i < ASKED; i++) {
        Picture *picture = keep(trial->requests[i], (GDestroyNotify)picture_unref);
        if (i % 7 == 0) // these need the second look
            picture = mirror_image(picture);
        int truth = truth_of(trial, i), answer = ask(indexed, picture).photo;
        wrong += outcome_of(truth, answer) == OUTCOME_WRONG;
        if (truth == NO_PHOTO)
            continue;
        bool tuned_finds_it = ask(tuned, picture).photo == truth;
        by_tuned += tuned_finds_it;
        by_index += answer == truth;
        missed += tuned_finds_it && answer != truth;
    }
    print_message("Of %d photos among %d, tuned found %d and indexed %d. Indexed missed %d of tuned's, and "
                  "was wrong %d times.\n",
                  ASKED_PHOTOS, photos, by_tuned, by_index, missed, wrong);
    assert_int_equal(wrong, 0);
    assert_true(by_tuned >= 1000);
    assert_true(100 * missed <= by_tuned);
}

// The index must bring the photos that share a mark along with the right one, or the mark would count as
// evidence.
static void check_with_marks(MarkKind kind, int every) {
    enum { PHOTOS = 2400, ASKED_EACH = 24 };
    Trial *trial = open_trial(PHOTOS, every, kind);
    Judge indexed = open_judge("indexed", index_of(trial, flower_gpu_backend()));
    int found = 0;
    for (int i = 0; i < ASKED_EACH; i++) {
        int photo = i * 100 / every * every;
        int answer =
            ask(indexed, marked(painted_flower((uint32_t)photo, PHOTO_SIDE, PHOTO_SIDE), kind)).photo;
        assert_int_not_equal(outcome_of(photo, answer), OUTCOME_WRONG);
        found += answer == photo;
        const Picture *stranger = painted_flower((uint32_t)(PHOTOS + i), PHOTO_SIDE, PHOTO_SIDE);
        assert_int_equal(ask(indexed, marked(stranger, kind)).photo, NO_PHOTO);
    }
    assert_true(found >= ASKED_EACH - 1);
}

TEST(gpu_index_takes_no_shared_mark_for_evidence) {
    gpu_setup();
    check_with_marks(MARK_CAPTION, 1);
    check_with_marks(MARK_CAPTION, 400);
    check_with_marks(MARK_LOGO, 20);
}

TEST(gpu_indexed_gives_the_cpus_verdicts_up_to_1000_photos) {
    gpu_setup();
    assert_false(flower_rung_searches(rung_named("indexed"), 1000));
    assert_true(flower_rung_searches(rung_named("indexed"), 1001));
    Trial *trial = open_trial(1000, 0, 0);
    Judge cpu = open_judge("cpu", index_of(trial, flower_cpu_backend()));
    Judge indexed = open_judge("indexed", index_of(trial, flower_gpu_backend()));
    for (uint32_t photo = 3; photo < 1100; photo += 91) { // the last is a stranger
        Picture *flower = painted_flower(photo, REQUEST_SIDE, REQUEST_SIDE);
        const Picture *picture = photo % 2 ? flower : mirror_image(flower);
        Verdict expected = ask(cpu, picture), got = ask(indexed, picture);
        same_verdict(&expected, &got);
    }
}

// Its slots are made anew each time, and the votes of one request do not reach the next.
TEST(gpu_instance_goes_between_the_index_and_every_photo) {
    gpu_setup();
    Judge judge = open_judge("tuned", index_of(open_trial(1500, 0, 0), flower_gpu_backend()));
    const char *const rungs[] = {"indexed", "indexed", "tuned", "indexed", "reuse"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        judge.rung = rung_named(rungs[i]);
        assert_int_equal(ask(judge, painted_flower(1499 - 300 * i, PHOTO_SIDE, PHOTO_SIDE)).photo,
                         1499 - 300 * i);
    }
}
