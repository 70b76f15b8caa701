// The CPU pipeline: the stages in order, each shared among a team of threads.
#include <glib.h>
#include <string.h>

#include "base/team.h"
#include "kernels/flowers/problem/cpu/matching.h"
#include "kernels/flowers/problem/cpu/stages.h"

enum { LEVEL_BANDS = WORK_SIDE / BAND_ROWS };

typedef struct {
    const FeatureSet *photos;
    int count;
} Index;

typedef struct {
    CpuFrame frame;
    Team *team;
    int level_counts[LEVELS];
    Matching matching;
    int shortlist[SHORTLIST];
    Verdict verdicts[SHORTLIST];
    float stage_ms[STAGES];
    double stage_start;
} Instance;

static void *make_tests(void *tests) {
    flower_bit_tests(tests);
    return tests;
}

static const BitTest *bit_tests(void) {
    static BitTest tests[DESCRIPTOR_BITS];
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_tests, tests);
}

static void end_stage(Instance *self, Stage stage) {
    double now = host_now_ms();
    self->stage_ms[stage] = (float)(now - self->stage_start);
    self->stage_start = now;
}

static void filter_task(void *instance, int band) {
    cpu_filter_band(&((Instance *)instance)->frame, band);
}

static void base_task(void *instance, int band) {
    cpu_resample_band(&((Instance *)instance)->frame, 0, band);
}

static void pyramid_task(void *instance, int item) {
    const CpuFrame *frame = &((Instance *)instance)->frame;
    int level = 1 + item / LEVEL_BANDS, band = item % LEVEL_BANDS;
    if (band * BAND_ROWS < frame->plan.level[level].height)
        cpu_resample_band(frame, level, band);
}

static void corners_task(void *instance, int item) {
    const CpuFrame *frame = &((Instance *)instance)->frame;
    cpu_smooth_band(frame, item / LEVEL_BANDS, item % LEVEL_BANDS);
    cpu_corners_band(frame, item / LEVEL_BANDS, item % LEVEL_BANDS);
}

static void describe_task(void *instance, int level) {
    Instance *self = instance;
    cpu_describe_level(&self->frame, level, &self->level_counts[level]);
}

static void verify_task(void *instance, int place) {
    Instance *self = instance;
    int photo = self->shortlist[place];
    self->verdicts[place] = cpu_verify(&self->frame.work->features, &self->matching.photos[photo], photo,
                                       self->matching.matches + (size_t)photo * MAX_FEATURES);
}

// Closes the gaps left by levels that had fewer corners than their quota.
static void pack_features(Instance *self) {
    FeatureSet *f = &self->frame.work->features;
    f->width = self->frame.plan.level[0].width;
    f->height = self->frame.plan.level[0].height;
    f->count = 0;
    for (int l = 0; l < LEVELS; l++) {
        int slot = self->frame.plan.level[l].first_slot;
        size_t count = (size_t)self->level_counts[l];
        memmove(&f->descriptors[f->count], &f->descriptors[slot], count * sizeof(Descriptor));
        memmove(&f->points[f->count], &f->points[slot], count * sizeof(Keypoint));
        f->count += (int)count;
    }
}

static void find_features(Instance *self, RgbView picture) {
    self->frame.picture = picture;
    self->frame.plan = flower_plan(picture.width, picture.height);
    self->stage_start = host_now_ms();
    team_run(self->team, ceil_div(picture.height, BAND_ROWS), filter_task, self);
    end_stage(self, STAGE_FILTER);
    team_run(self->team, ceil_div(self->frame.plan.level[0].height, BAND_ROWS), base_task, self);
    team_run(self->team, (LEVELS - 1) * LEVEL_BANDS, pyramid_task, self);
    end_stage(self, STAGE_PYRAMID);
    memset(self->frame.work->cells, 0, sizeof self->frame.work->cells);
    team_run(self->team, LEVELS * LEVEL_BANDS, corners_task, self);
    end_stage(self, STAGE_CORNERS);
    team_run(self->team, LEVELS, describe_task, self);
    pack_features(self);
    end_stage(self, STAGE_DESCRIBE);
}

static bool classify(void *instance, const Batch *batch, Error *error) {
    (void)error;
    Instance *self = instance;
    find_features(self, batch->pictures[0]);
    ((const CpuRung *)batch->rung->code)->match(&self->matching);
    end_stage(self, STAGE_MATCH);

    int length = choose_shortlist(self->matching.votes, self->matching.photo_count, self->shortlist),
        best = 0;
    team_run(self->team, length, verify_task, self);
    for (int place = 1; place < length; place++)
        if (verdict_rank(&self->verdicts[place]) > verdict_rank(&self->verdicts[best]))
            best = place;
    batch->verdicts[0] = self->verdicts[best];
    end_stage(self, STAGE_VERIFY);
    if (batch->stage_ms)
        memcpy(batch->stage_ms, self->stage_ms, sizeof self->stage_ms);
    return true;
}

static void *index_create(const FeatureSet *photos, int count, Error *error) {
    (void)error;
    Index *index = g_new(Index, 1);
    *index = (Index){photos, count};
    return index;
}

static void *instance_create(const void *index, int threads, Error *error) {
    (void)error;
    Instance *self = g_new0(Instance, 1);
    self->frame = (CpuFrame){.tests = bit_tests(), .avx2 = host_has_avx2(), .work = g_new0(Workspace, 1)};
    self->team = team_create(threads);
    const Index *photos = index;
    self->matching =
        (Matching){.team = self->team,
                   .query = &self->frame.work->features,
                   .photos = photos->photos,
                   .photo_count = photos->count,
                   .sliced = self->frame.avx2 ? g_aligned_alloc0(1, sizeof(SlicedQuery), 64) : NULL,
                   .matches = g_new0(uint32_t, (size_t)photos->count * MAX_FEATURES),
                   .votes = g_new0(uint32_t, photos->count)};
    return self;
}

static void instance_destroy(void *instance) {
    Instance *self = instance;
    if (!self)
        return;
    team_destroy(self->team);
    g_free(self->frame.work);
    g_aligned_free(self->matching.sliced);
    g_free(self->matching.matches);
    g_free(self->matching.votes);
    g_free(self);
}

static bool inspect(void *instance, Workspace *workspace, uint32_t *matches, Error *error) {
    (void)error;
    Instance *self = instance;
    memcpy(workspace, self->frame.work, sizeof *workspace);
    memcpy(matches, self->matching.matches,
           (size_t)self->matching.photo_count * MAX_FEATURES * sizeof *matches);
    return true;
}

const FlowerBackend *flower_cpu_backend(void) {
    static const FlowerBackend backend = {.index_create = index_create,
                                          .index_destroy = g_free,
                                          .instance_create = instance_create,
                                          .instance_destroy = instance_destroy,
                                          .classify = classify,
                                          .inspect = inspect};
    return &backend;
}

void flower_describe(RgbView picture, FeatureSet *features) {
    g_autofree Workspace *scratch = g_new0(Workspace, 1);
    Instance alone = {.frame = {.tests = bit_tests(), .avx2 = host_has_avx2(), .work = scratch},
                      .team = team_create(1)};
    find_features(&alone, picture);
    team_destroy(alone.team);
    *features = scratch->features;
}
