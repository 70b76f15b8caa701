// The CPU pipeline: the stages in order, each shared among a team of threads.
#include <glib.h>
#include <string.h>

#include "base/team.h"
#include "kernels/flowers/problem/cpu/matching.h"
#include "kernels/flowers/problem/cpu/stages.h"

enum { LEVEL_BANDS = WORK_SIDE / BAND_ROWS };

typedef struct {
    const PhotoFeatures *photos;
    int count;
    Descriptor outlines[]; // the photos', side by side
} Index;

typedef struct {
    CpuFrame frame;
    Team *team;
    int first_description; // of those under way
    int share_counts[DESCRIPTIONS][LEVELS];
    Matching matching;
    const Descriptor *outlines;
    int try_number; // of the second look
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

static void describe_task(void *instance, int item) {
    Instance *self = instance;
    int number = self->first_description + item / LEVELS, level = item % LEVELS;
    cpu_describe_share(&self->frame, number, level, &self->share_counts[number][level]);
}

static void describe(Instance *self, int first, int end) {
    self->first_description = first;
    team_run(self->team, (end - first) * LEVELS, describe_task, self);
    for (int number = first; number < end; number++)
        cpu_pack_features(&self->frame, number, self->share_counts[number]);
}

static void verify_task(void *instance, int place) {
    Instance *self = instance;
    const Matching *m = &self->matching;
    int photo = self->shortlist[place];
    self->verdicts[place] = cpu_verify(m->query, &m->photos[photo].set[SET_MAIN], photo,
                                       m->matches + (size_t)photo * MAX_FEATURES);
}

static void verify_closely_task(void *instance, int place) {
    Instance *self = instance;
    const Matching *m = &self->matching;
    int photo = self->shortlist[place];
    cpu_verify_closely(&self->frame, try_of(self->try_number), &m->photos[photo], photo,
                       m->matches + (size_t)photo * MAX_FEATURES,
                       &self->frame.work->candidates[self->try_number * SHORTLIST + place]);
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
    describe(self, 0, 1);
    end_stage(self, STAGE_DESCRIBE);
}

static void match(Instance *self, const FlowerRung *rung, Try attempt) {
    self->matching.query = &self->frame.work->features[attempt.description];
    self->matching.set = attempt.photo_set;
    ((const CpuRung *)rung->code)->match(&self->matching);
    choose_shortlist(self->matching.votes, self->matching.photo_count, self->shortlist);
}

static int shortlist_length(const Instance *self) {
    return int_min(SHORTLIST, self->matching.photo_count);
}

static void find_candidates(Instance *self, int try_number) {
    self->try_number = try_number;
    for (int place = 0; place < SHORTLIST; place++)
        self->frame.work->candidates[try_number * SHORTLIST + place] =
            (Candidate){.verdict = {.photo = NO_PHOTO}};
    team_run(self->team, shortlist_length(self), verify_closely_task, self);
}

// Of the candidates so far. It is 0 if none is accepted.
static uint64_t best_key(const Instance *self) {
    Candidates all = {self->frame.work->candidates, (self->try_number + 1) * SHORTLIST, self->outlines};
    uint64_t best = 0;
    for (int i = 0; i < all.count; i++) {
        uint64_t key = candidate_key(all, i);
        best = MAX(best, key);
    }
    return best;
}

static void take_second_look(Instance *self, const Batch *batch) {
    find_candidates(self, 0);
    const Candidate *candidates = self->frame.work->candidates;
    uint64_t best = best_key(self);
    if (!ends_search(candidates, best)) {
        describe(self, 1, DESCRIPTIONS);
        for (int number = 1; number < ALL_TRIES; number++) {
            if (batch->cancel && cancel_raised(batch->cancel))
                return;
            match(self, batch->rung, try_of(number));
            find_candidates(self, number);
        }
        best = best_key(self);
    }
    if (best)
        batch->verdicts[0] = candidates[sort_key_index(best)].verdict;
}

static bool classify(void *instance, const Batch *batch, Error *error) {
    (void)error;
    Instance *self = instance;
    find_features(self, batch->pictures[0]);
    match(self, batch->rung, try_of(0));
    end_stage(self, STAGE_MATCH);

    team_run(self->team, shortlist_length(self), verify_task, self);
    bool is_sure;
    const Verdict *best = best_of_shortlist(self->verdicts, shortlist_length(self), &is_sure);
    batch->verdicts[0] = is_sure ? *best : (Verdict){.photo = NO_PHOTO, .score = best->score};
    end_stage(self, STAGE_VERIFY);
    if (batch->stage_ms)
        memcpy(batch->stage_ms, self->stage_ms, sizeof self->stage_ms);
    if (!is_sure && !batch->first_look_only)
        take_second_look(self, batch);
    return true;
}

static void *index_create(const PhotoFeatures *photos, int count, Error *error) {
    (void)error;
    Index *index = g_malloc(sizeof *index + (size_t)count * sizeof(Descriptor));
    index->photos = photos;
    index->count = count;
    for (int i = 0; i < count; i++)
        index->outlines[i] = photos[i].outline;
    return index;
}

static void *instance_create(const void *index, int threads, Error *error) {
    (void)error;
    Instance *self = g_new0(Instance, 1);
    self->frame = (CpuFrame){.tests = bit_tests(), .avx2 = host_has_avx2(), .work = g_new0(Workspace, 1)};
    self->team = team_create(threads);
    const Index *photos = index;
    self->outlines = photos->outlines;
    self->matching =
        (Matching){.team = self->team,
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

void flower_describe(RgbView picture, PhotoFeatures *features) {
    g_autofree Workspace *scratch = g_new0(Workspace, 1);
    g_autofree Instance *alone = g_new0(Instance, 1);
    alone->frame = (CpuFrame){.tests = bit_tests(), .avx2 = host_has_avx2(), .work = scratch};
    alone->team = team_create(1);
    find_features(alone, picture);
    describe(alone, 1, SETS);
    team_destroy(alone->team);
    memcpy(features->set, scratch->features, sizeof features->set);
    features->outline = cpu_outline(&alone->frame);
}
