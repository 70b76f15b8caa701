// The last rung of the flowers searches an index. It may miss a photo that matching them all would find, but
// seldom, and it is never wrong.
#include <stdlib.h>

#include "app/photos/painter/painter.h"
#include "base/host.h"
#include "base/team.h"
#include "tests/support/flowers.h"
#include "tests/support/snapshots.h"

enum { ASKED_PHOTOS = 1200, ASKED_STRANGERS = 120, ASKED = ASKED_PHOTOS + ASKED_STRANGERS, SIDE = 400 };

typedef struct {
    int photos;
    Picture *pictures[ASKED];
} Requests;

// The photos lie evenly through the database, and hardly any is one that the service makes requests from.
static int truth_of(const Requests *requests, int i) {
    return i < ASKED_PHOTOS ? (int)((long)i * requests->photos / ASKED_PHOTOS) + i % 2 : NO_PHOTO;
}

static void make_request(void *context, int i) {
    static const Distortion ways[] = {{NOISE_SPECKS, 5, 0},
                                      {NOISE_SPECKS, 20, 0},
                                      {NOISE_GAUSSIAN, 5, 30},
                                      {NOISE_SPECKS, 10, 135},
                                      {NOISE_SPECKS, 30, 0}};
    Requests *requests = context;
    int truth = truth_of(requests, i);
    g_autoptr(Picture) flower = picture_new(SIDE, SIDE);
    painter_paint((uint32_t)(truth == NO_PHOTO ? requests->photos + i : truth), SIDE, flower->rgb);
    requests->pictures[i] = picture_new(SIDE, SIDE);
    distort(flower, ways[i % G_N_ELEMENTS(ways)], (uint32_t)i, requests->pictures[i]->rgb);
}

static Classifier *open_classifier(int photos) {
    static Cancel never = CANCEL_LOWERED;
    Job job = job_on_terminal(cpu_setup(), &flowers_lesson, &(Settings){{0}}, &never);
    Error error;
    PhotoLibrary *library = keep(library_open(NULL, &error), (GDestroyNotify)library_close);
    Classifier *classifier = keep(g_new0(Classifier, 1), g_free);
    classifier->cpu_threads = classifier_cpu_threads();
    assert_works(classifier->database = library_database(library, photos, &job, &error));
    return keep(classifier, (GDestroyNotify)classifier_close);
}

static Verdict ask(Classifier *classifier, const char *rung, const Picture *picture) {
    Error error;
    RgbView view = view_of(picture);
    Verdict verdict;
    assert_works(classifier_prepare(classifier, rung_named(rung), &error));
    assert_works(classifier_run(classifier, &(Batch){rung_named(rung), 1, &view, &verdict}, &error));
    return verdict;
}

// PETALSCOPE_TEST_PHOTOS asks for another size. This one is the least whose features are kept on disk.
TEST(gpu_index_seldom_misses_and_is_never_wrong) {
    gpu_setup();
    const char *size = getenv("PETALSCOPE_TEST_PHOTOS");
    Requests *requests = keep(g_new0(Requests, 1), g_free);
    requests->photos = size ? (int)g_ascii_strtoll(size, NULL, 10) : 10001;
    assert_true(requests->photos >= 2 * ASKED_PHOTOS);
    Classifier *classifier = open_classifier(requests->photos);
    team_run(keep(team_create(host_cores()), (GDestroyNotify)team_destroy), ASKED, make_request, requests);

    int found_in_all = 0, missed = 0;
    for (int i = 0; i < ASKED; i++) {
        Picture *picture = keep(requests->pictures[i], (GDestroyNotify)picture_unref);
        if (i % 7 == 0) // these need the second look
            picture = mirror_image(picture);
        int truth = truth_of(requests, i), by_index = ask(classifier, "indexed", picture).photo;
        assert_int_not_equal(outcome_of(truth, by_index), OUTCOME_WRONG);
        if (truth != NO_PHOTO && ask(classifier, "tuned", picture).photo == truth) {
            found_in_all++;
            missed += by_index != truth;
        }
    }
    print_message("Among %d photos, tuned found %d of %d, and indexed missed %d of those.\n",
                  requests->photos, found_in_all, ASKED_PHOTOS, missed);
    assert_true(found_in_all >= 1000);
    assert_true(100 * missed <= found_in_all);
}

TEST(gpu_index_is_not_used_up_to_1000_photos) {
    gpu_setup();
    const FlowerRung *indexed = rung_named("indexed");
    assert_false(flower_rung_searches(indexed, 1000));
    assert_true(flower_rung_searches(indexed, 1001));
    Classifier *classifier = open_classifier(1000);
    for (uint32_t photo = 3; photo < 1100; photo += 91) {
        Picture *flower = painted_flower(photo, SIDE, SIDE);
        const Picture *picture = photo % 2 ? flower : mirror_image(flower);
        Verdict expected = ask(classifier, "cpu", picture), got = ask(classifier, "indexed", picture);
        same_verdict(&expected, &got);
    }
}
