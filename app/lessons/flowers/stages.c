#include "app/lessons/flowers/stages.h"

#include <string.h>

#include "app/lessons/flowers/figures.h"
#include "app/lessons/flowers/rungs.h"
#include "kernels/flowers/problem/feature_math.h"
#include "kernels/flowers/problem/match_math.h"

enum { PATCH_SIDE = 2 * PATCH_RADIUS + 1, PATCH_ZOOM = 16, LEVEL_EDGE = 3 };

void stage_results_clear(StageResults *results) {
    Picture *pictures[] = {results->query, results->filtered, results->pyramid, results->patch,
                           results->match};
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++)
        picture_unref(pictures[i]);
    for (int i = 0; i < results->photo_count; i++)
        picture_unref(results->photos[i]);
    g_free(results->match_name);
    memset(results, 0, sizeof *results);
}

static void set_grey(Picture *picture, int x, int y, uint8_t grey) {
    memset(&picture->rgb[3 * ((size_t)y * picture->width + x)], grey, 3);
}

static Picture *picture_of_greys(const uint8_t *greys, int pitch, int width, int height, int zoom) {
    Picture *picture = picture_new(width * zoom, height * zoom);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            set_grey(picture, x, y, greys[y / zoom * pitch + x / zoom]);
    return picture;
}

// Each level lies on the one before, with a white edge.
static Picture *picture_of_pyramid(const uint8_t *pyramid, const PyramidPlan *plan) {
    Picture *picture = picture_of_greys(pyramid, WORK_SIDE, plan->level[0].width, plan->level[0].height, 1);
    for (const Level *level = &plan->level[1]; level < plan->level + LEVELS; level++)
        for (int y = 0; y < level->height; y++)
            for (int x = 0; x < level->width; x++) {
                bool on_edge = x >= level->width - LEVEL_EDGE || y >= level->height - LEVEL_EDGE;
                set_grey(picture, x, y, on_edge ? 255 : pyramid[(level->first_row + y) * WORK_SIDE + x]);
            }
    return picture;
}

// Of the corners of level 0, which come first, the one nearest the middle; or -1.
static int middle_corner(const Workspace *work, const PyramidPlan *plan) {
    const FeatureSet *features = &work->features[0];
    int count = 0, nearest = -1;
    for (int cell = 0; cell < LEVEL_CELLS; cell++)
        count += entry_strength(work->cells[0][cell]) > 0;
    double least = INFINITY;
    for (int i = 0; i < MIN(count, plan->share[SET_MAIN][0].quota); i++) {
        double distance = hypot(features->points[i].x - features->width * SUBPIXELS / 2.0,
                                features->points[i].y - features->height * SUBPIXELS / 2.0);
        nearest = distance < least ? i : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

// A test's point is turned to the corner's direction.
static void place_in_patch(int x, int y, Keypoint corner, double place[2]) {
    double angle = atan2(corner.sin, corner.cos);
    place[0] = 0.5 + (x * cos(angle) - y * sin(angle)) / PATCH_SIDE;
    place[1] = 0.5 + (x * sin(angle) + y * cos(angle)) / PATCH_SIDE;
}

static void take_descriptor(StageResults *results, const Workspace *work, int index) {
    Keypoint corner = work->features[0].points[index];
    int left = corner.x / SUBPIXELS - PATCH_RADIUS, top = corner.y / SUBPIXELS - PATCH_RADIUS;
    results->patch = picture_of_greys(&work->smooth[top * WORK_SIDE + left], WORK_SIDE, PATCH_SIDE,
                                      PATCH_SIDE, PATCH_ZOOM);
    BitTest tests[DESCRIPTOR_BITS];
    flower_bit_tests(tests);
    for (int i = 0; i < SHOWN_TESTS; i++) {
        place_in_patch(tests[i].ax, tests[i].ay, corner, &results->tests[i][0]);
        place_in_patch(tests[i].bx, tests[i].by, corner, &results->tests[i][2]);
    }
    for (int bit = 0; bit < DESCRIPTOR_BITS; bit++)
        results->bits[bit] = work->features[0].descriptors[index].word[bit / 32] >> bit % 32 & 1;
}

static void take_features(StageResults *results, const Workspace *work) {
    const FeatureSet *features = &work->features[0];
    int width = results->query->width, height = results->query->height;
    PyramidPlan plan = flower_plan(width, height);
    results->filtered = picture_of_greys(work->filtered, FLOWER_MAX_SIDE, width, height, 1);
    results->pyramid = picture_of_pyramid(work->pyramid, &plan);
    results->corner_count = features->count;
    for (int i = 0; i < features->count; i++) {
        results->corners[i][0] = features->points[i].x / (double)(features->width * SUBPIXELS);
        results->corners[i][1] = features->points[i].y / (double)(features->height * SUBPIXELS);
    }
    int corner = middle_corner(work, &plan);
    if (corner >= 0)
        take_descriptor(results, work, corner);
}

// The match comes first, and then other photos whose pixels are at hand.
static void choose_photos(StageResults *results, const Database *database, PhotoFeatures *features) {
    if (results->match) {
        features[0] = database->features[results->verdict.photo];
        results->photos[results->photo_count++] = picture_ref(results->match);
    }
    for (unsigned i = 0; i < database->originals->len && results->photo_count < COMPARED_PHOTOS; i++) {
        const Original *original = &g_array_index(database->originals, Original, i);
        if (original->photo == results->verdict.photo)
            continue;
        features[results->photo_count] = database->features[original->photo];
        results->photos[results->photo_count++] = picture_ref(original->picture);
    }
}

static bool run_on_cpu(const Picture *query, const PhotoFeatures *photos, int count, Workspace *work,
                       uint32_t *matches, Error *error) {
    const FlowerBackend *cpu = flower_cpu_backend();
    RgbView view = view_of(query);
    Verdict ignored;
    void *index = cpu->index_create(photos, count, error);
    void *instance = index ? cpu->instance_create(index, 1, error) : NULL;
    bool ran = instance &&
               cpu->classify(instance,
                             &(Batch){flowers_top_rung(false), 1, &view, &ignored, .first_look_only = true},
                             error) &&
               cpu->inspect(instance, work, matches, error);
    cpu->instance_destroy(instance);
    cpu->index_destroy(index);
    return ran;
}

bool stage_results_find(StageResults *results, const RecentRequest *request, const Database *database,
                        Error *error) {
    stage_results_clear(results);
    results->query = picture_ref(request->sample.picture);
    results->verdict = request->sample.request.verdict;
    // The request may be older than the database.
    if (results->verdict.photo < database->count) {
        results->match = picture_ref(request->match);
        results->match_name = g_strdup(request->match_name);
    }
    g_autofree PhotoFeatures *photos = g_new(PhotoFeatures, COMPARED_PHOTOS);
    g_autofree Workspace *work = g_new(Workspace, 1);
    uint32_t matches[COMPARED_PHOTOS][MAX_FEATURES];
    choose_photos(results, database, photos);
    if (results->photo_count == 0) // the only photo has gone from its folder
        return true;
    if (!run_on_cpu(results->query, photos, results->photo_count, work, matches[0], error))
        return false;
    take_features(results, work);
    for (int photo = 0; photo < results->photo_count; photo++)
        for (int i = 0; i < results->corner_count; i++)
            results->matches[photo] += matches[photo][i] != NO_MATCH;
    return true;
}

static void write_picture(Record *record, Stage stage, Picture *picture) {
    if (picture)
        record_set_picture(record, picture_name("stage", stage).text, picture);
}

void stage_results_write(const StageResults *results, Record *record) {
    if (!results->filtered)
        return;
    write_picture(record, STAGE_UPLOAD, results->query);
    write_picture(record, STAGE_FILTER, results->filtered);
    write_picture(record, STAGE_PYRAMID, results->pyramid);
    write_picture(record, STAGE_DESCRIBE, results->patch);
    write_picture(record, STAGE_RESULT, results->match);
    record_set_series(record, figure_corners, results->corners[0], results->corner_count, 2);
    record_set_series(record, figure_bit_tests, results->tests[0], SHOWN_TESTS, 4);
    record_set_series(record, figure_bits, results->bits, DESCRIPTOR_BITS, 1);
    record_set_series(record, figure_photo_matches, results->matches, results->photo_count, 1);
    for (int i = 0; i < results->photo_count; i++)
        record_set_picture(record, picture_name("compared", i).text, results->photos[i]);
    if (results->match) {
        record_set_links(record, figure_stage_links, &results->verdict);
        record_set_text(record, figure_stage_match, results->match_name);
    }
}
