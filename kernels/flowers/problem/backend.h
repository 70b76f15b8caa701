// The classifier, behind one table for the CPU and the GPU. Both give the same bits at every stage.
#pragma once

#include "base/cancel.h"
#include "base/error.h"
#include "kernels/flowers/problem/types.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

typedef enum {
    STAGE_UPLOAD,
    STAGE_FILTER,
    STAGE_PYRAMID,
    STAGE_CORNERS,
    STAGE_DESCRIBE,
    STAGE_MATCH,
    STAGE_VERIFY,
    STAGE_RESULT,
    STAGES
} Stage;

static inline const char *flower_stage_name(Stage stage) {
    static const char *const names[STAGES] = {"upload",   "filter", "pyramid", "corners",
                                              "describe", "match",  "verify",  "result"};
    return names[stage];
}

// On the GPU.
static inline SpanKind flower_stage_kind(Stage stage) {
    return stage == STAGE_UPLOAD ? SPAN_TO_GPU : stage == STAGE_RESULT ? SPAN_TO_CPU : SPAN_KERNEL;
}

enum { MAX_BATCH = 4 };

// What a caller needs to know of a rung. All rungs that match every photo give the same verdicts.
typedef struct {
    const char *name;
    bool on_gpu;
    bool pinned_pictures; // whether its pictures should come in pinned memory
    bool redraws_always;  // whether the window redraws even with nothing new to show
    int batch_size;       // how many requests it takes at once, up to MAX_BATCH
    int candidates;       // how many photos its index picks for matching, or 0 if it has no index
    const void *code;     // for its backend
} FlowerRung;

// Whether the rung matches only some of so many photos.
static inline bool flower_rung_searches(const FlowerRung *rung, int photos) {
    return rung->candidates > 0 && photos > rung->candidates;
}

// A GPU rung keeps all that the one `below` it changed, which is NULL for the first. `code` is what its
// adapter registered. The result is good for the rest of the program.
GPU_ONLY FlowerRung flower_gpu_rung(const char *name, const FlowerRung *below, const void *code);

// A request on the GPU, as its two processors see it.
typedef struct {
    float queue_ms; // until the CPU has queued all the work
    float gpu_ms;   // from the start of the upload until the verdict is back
} RequestTimes;

typedef struct {
    const FlowerRung *rung;
    int count; // at most its batch_size
    const RgbView *pictures;
    Verdict *verdicts;
    float *stage_ms; // of the first picture; may be NULL, as timing costs a little. A stage that is not there
                     // takes 0
    RequestTimes *times; // likewise, and only on the GPU. Unlike `stage_ms`, it lets a graph be replayed

    // A picture that the first look cannot name for sure gets a second look, which is in none of those times.
    bool first_look_only;
    Cancel *cancel; // may be NULL. Once it is raised, a second look may stop, and leave its picture unknown
} Batch;

// What a pipeline keeps between stages.
typedef struct {
    uint8_t filtered[FLOWER_MAX_SIDE * FLOWER_MAX_SIDE]; // rows FLOWER_MAX_SIDE apart
    uint8_t pyramid[PYRAMID_ROWS * WORK_SIDE];
    uint8_t smooth[PYRAMID_ROWS * WORK_SIDE];
    uint32_t cells[LEVELS][LEVEL_CELLS];
    FeatureSet features[DESCRIPTIONS];                // the first look makes only the first
    Candidate candidates[ALL_TRIES * (int)SHORTLIST]; // try by try
} Workspace;

typedef void (*PhotosCopied)(const PhotoFeatures *first, int count);

typedef struct {
    // An index holds the photos' features where the backend can read them. `photos` must outlive it, and it
    // must outlive its instances.
    void *(*index_create)(const PhotoFeatures *photos, int count, Error *error);
    void (*index_destroy)(void *index);

    // An instance has the buffers for one batch at a time, at any of the backend's rungs. It makes them anew
    // whenever it goes between a rung that searches and one that does not.
    void *(*instance_create)(const void *index, int cpu_threads, Error *error);
    void (*instance_destroy)(void *instance);

    bool (*classify)(void *instance, const Batch *batch, Error *error);

    // Copies out what the last request left behind. It fails at a rung that frees its buffers. `matches` has
    // MAX_FEATURES entries for each photo that was matched, from the last try if there was a second look.
    bool (*inspect)(void *instance, Workspace *workspace, uint32_t *matches, Error *error);

    // Copies the last request's picture to other device memory. NULL on the CPU.
    bool (*keep_picture)(void *instance, void *device_rgb, Error *error);

    // Like index_create, for more photos than memory holds. It calls `copied` for each run of them that it
    // will not read again. NULL on the CPU, which reads them for every request.
    void *(*index_create_in_parts)(const PhotoFeatures *photos, int count, PhotosCopied copied,
                                   Cancel *cancel, Error *error);

    // Refuses more photos than the GPU's free memory holds, with so many requests under way. NULL on the CPU.
    bool (*has_room)(int photos, int requests, Error *error);
} FlowerBackend;

const FlowerBackend *flower_cpu_backend(void);

// NULL in a build without CUDA.
GPU_ONLY const FlowerBackend *flower_gpu_backend(void);

// The features of a database photo, found on the calling thread.
void flower_describe(RgbView picture, PhotoFeatures *features);

C_API_END
