// The CPU pipeline: the stages in order, each shared among a team of threads.
#include <glib.h>
#include <string.h>

#include "base/team.h"
#include "kernels/flowers/cpu.h"
#include "kernels/flowers/match_math.h"

enum { LEVEL_BANDS = WORK_SIDE / BAND_ROWS };

typedef struct {
    const FeatureSet *photos;
    int count;
} Gallery;

typedef struct {
    CpuFrame frame;
    Team *team;
    int level_counts[LEVELS];
    Gallery gallery;
    SlicedQuery *sliced;
    uint32_t *matches, *votes;
    int shortlist[SHORTLIST];
    Verdict verdicts[SHORTLIST];
    float stage_ms[STAGES];
    double stage_start;
} Pipeline;

static void *make_tests(void *tests) {
    flower_bit_tests(tests);
    return tests;
}

static const BitTest *bit_tests(void) {
    static BitTest tests[DESCRIPTOR_BITS];
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_tests, tests);
}

static void end_stage(Pipeline *p, Stage stage) {
    double now = host_now_ms();
    p->stage_ms[stage] = (float)(now - p->stage_start);
    p->stage_start = now;
}

static void filter_task(void *pipeline, int band) {
    cpu_filter_band(&((Pipeline *)pipeline)->frame, band);
}

static void base_task(void *pipeline, int band) {
    cpu_resample_band(&((Pipeline *)pipeline)->frame, 0, band);
}

static void pyramid_task(void *pipeline, int item) {
    const CpuFrame *frame = &((Pipeline *)pipeline)->frame;
    int level = 1 + item / LEVEL_BANDS, band = item % LEVEL_BANDS;
    if (band * BAND_ROWS < frame->plan.level[level].height)
        cpu_resample_band(frame, level, band);
}

static void corners_task(void *pipeline, int item) {
    const CpuFrame *frame = &((Pipeline *)pipeline)->frame;
    cpu_smooth_band(frame, item / LEVEL_BANDS, item % LEVEL_BANDS);
    cpu_corners_band(frame, item / LEVEL_BANDS, item % LEVEL_BANDS);
}

static void describe_task(void *pipeline, int level) {
    Pipeline *p = pipeline;
    cpu_describe_level(&p->frame, level, &p->level_counts[level]);
}

static void match_task(void *pipeline, int photo) {
    Pipeline *p = pipeline;
    const FeatureSet *query = &p->frame.work->features;
    uint32_t *matches = p->matches + (size_t)photo * MAX_FEATURES, votes = 0;
    cpu_match(query, p->sliced, &p->gallery.photos[photo], matches);
    for (int q = 0; q < query->count; q++)
        votes += vote_of(matches[q]);
    p->votes[photo] = votes;
}

static void verify_task(void *pipeline, int place) {
    Pipeline *p = pipeline;
    int photo = p->shortlist[place];
    p->verdicts[place] = cpu_verify(&p->frame.work->features, &p->gallery.photos[photo], photo,
                                    p->matches + (size_t)photo * MAX_FEATURES);
}

// Closes the gaps left by levels that had fewer corners than their quota.
static void pack_features(Pipeline *p) {
    FeatureSet *f = &p->frame.work->features;
    f->width = p->frame.plan.level[0].width;
    f->height = p->frame.plan.level[0].height;
    f->count = 0;
    for (int l = 0; l < LEVELS; l++) {
        int slot = p->frame.plan.level[l].first_slot;
        size_t count = (size_t)p->level_counts[l];
        memmove(&f->descriptors[f->count], &f->descriptors[slot], count * sizeof(Descriptor));
        memmove(&f->points[f->count], &f->points[slot], count * sizeof(Keypoint));
        f->count += (int)count;
    }
}

static void find_features(Pipeline *p, RgbView picture) {
    p->frame.picture = picture;
    p->frame.plan = flower_plan(picture.width, picture.height);
    p->stage_start = host_now_ms();
    team_run(p->team, ceil_div(picture.height, BAND_ROWS), filter_task, p);
    end_stage(p, STAGE_FILTER);
    team_run(p->team, ceil_div(p->frame.plan.level[0].height, BAND_ROWS), base_task, p);
    team_run(p->team, (LEVELS - 1) * LEVEL_BANDS, pyramid_task, p);
    end_stage(p, STAGE_PYRAMID);
    memset(p->frame.work->cells, 0, sizeof p->frame.work->cells);
    team_run(p->team, LEVELS * LEVEL_BANDS, corners_task, p);
    end_stage(p, STAGE_CORNERS);
    team_run(p->team, LEVELS, describe_task, p);
    pack_features(p);
    end_stage(p, STAGE_DESCRIBE);
}

static bool classify(void *pipeline, const Batch *batch, Error *error) {
    (void)error;
    Pipeline *p = pipeline;
    find_features(p, batch->pictures[0]);
    if (p->sliced)
        cpu_slice_query(&p->frame.work->features, p->sliced);
    team_run(p->team, p->gallery.count, match_task, p);
    end_stage(p, STAGE_MATCH);

    int length = choose_shortlist(p->votes, p->gallery.count, p->shortlist), best = 0;
    team_run(p->team, length, verify_task, p);
    for (int place = 1; place < length; place++)
        if (verdict_merit(&p->verdicts[place]) > verdict_merit(&p->verdicts[best]))
            best = place;
    batch->verdicts[0] = p->verdicts[best];
    end_stage(p, STAGE_VERIFY);
    if (batch->stage_ms)
        memcpy(batch->stage_ms, p->stage_ms, sizeof p->stage_ms);
    return true;
}

static void *gallery_create(const FeatureSet *photos, int count, Error *error) {
    (void)error;
    Gallery *gallery = g_new(Gallery, 1);
    *gallery = (Gallery){photos, count};
    return gallery;
}

static void *pipeline_create(const void *gallery, int threads, Error *error) {
    (void)error;
    Pipeline *p = g_new0(Pipeline, 1);
    p->frame = (CpuFrame){.tests = bit_tests(), .avx2 = host_has_avx2(), .work = g_new0(Workspace, 1)};
    p->team = team_create(threads);
    p->gallery = *(const Gallery *)gallery;
    p->sliced = p->frame.avx2 ? g_aligned_alloc0(1, sizeof(SlicedQuery), 64) : NULL;
    p->matches = g_new0(uint32_t, (size_t)p->gallery.count * MAX_FEATURES);
    p->votes = g_new0(uint32_t, p->gallery.count);
    return p;
}

static void pipeline_destroy(void *pipeline) {
    Pipeline *p = pipeline;
    if (!p)
        return;
    team_destroy(p->team);
    g_free(p->frame.work);
    g_aligned_free(p->sliced);
    g_free(p->matches);
    g_free(p->votes);
    g_free(p);
}

static bool inspect(void *pipeline, Workspace *workspace, uint32_t *matches, Error *error) {
    (void)error;
    Pipeline *p = pipeline;
    memcpy(workspace, p->frame.work, sizeof *workspace);
    memcpy(matches, p->matches, (size_t)p->gallery.count * MAX_FEATURES * sizeof *matches);
    return true;
}

const FlowerBackend *flower_cpu_backend(void) {
    static const FlowerBackend backend = {.gallery_create = gallery_create,
                                          .gallery_destroy = g_free,
                                          .pipeline_create = pipeline_create,
                                          .pipeline_destroy = pipeline_destroy,
                                          .classify = classify,
                                          .inspect = inspect};
    return &backend;
}

void flower_describe(RgbView picture, FeatureSet *features) {
    g_autofree Workspace *scratch = g_new0(Workspace, 1);
    Pipeline p = {.frame = {.tests = bit_tests(), .avx2 = host_has_avx2(), .work = scratch},
                  .team = team_create(1)};
    find_features(&p, picture);
    team_destroy(p.team);
    *features = scratch->features;
}
