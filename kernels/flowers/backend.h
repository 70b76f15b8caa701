// The classifier, behind one table for the CPU and the GPU. Both give the same bits at every stage.
#pragma once

#include "base/error.h"
#include "kernels/flowers/types.h"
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

// The ladder. Each rung keeps what those before it changed, and all give the same verdicts.
typedef enum {
    RUNG_CPU,
    RUNG_NAIVE,
    RUNG_REUSE,
    RUNG_ON_DEMAND,
    RUNG_FLOAT,
    RUNG_PRECOMPUTE,
    RUNG_PINNED,
    RUNG_FUSED,
    RUNG_GRAPH,
    RUNG_TUNED,
    RUNGS
} Rung;

enum { MAX_BATCH = 4 };

static inline int rung_batch(Rung rung) {
    return rung == RUNG_TUNED ? MAX_BATCH : 1;
}

// Whether its pictures should come in pinned memory.
static inline bool rung_is_pinned(Rung rung) {
    return rung >= RUNG_PINNED;
}

typedef struct {
    Rung rung;
    int count; // at most rung_batch
    const RgbView *pictures;
    Verdict *verdicts;
    float *stage_ms; // of the first picture; may be NULL, as timing costs a little. A stage that is not there
                     // takes 0
} Batch;

// What a pipeline keeps between stages.
typedef struct {
    uint8_t filtered[FLOWER_MAX_SIDE * FLOWER_MAX_SIDE]; // rows FLOWER_MAX_SIDE apart
    uint8_t pyramid[PYRAMID_ROWS * WORK_SIDE];
    uint8_t smooth[PYRAMID_ROWS * WORK_SIDE];
    uint32_t cells[LEVELS][LEVEL_CELLS];
    FeatureSet features;
} Workspace;

typedef struct {
    // A gallery is the database where the backend can read it. `photos` must outlive it, and it must
    // outlive its pipelines.
    void *(*gallery_create)(const FeatureSet *photos, int count, Error *error);
    void (*gallery_destroy)(void *gallery);

    // A pipeline serves one batch at a time.
    void *(*pipeline_create)(const void *gallery, int cpu_threads, Error *error);
    void (*pipeline_destroy)(void *pipeline);

    bool (*classify)(void *pipeline, const Batch *batch, Error *error);

    // Copies out what the last request left behind, except at RUNG_NAIVE. `matches` has MAX_FEATURES entries
    // a photo.
    bool (*inspect)(void *pipeline, Workspace *workspace, uint32_t *matches, Error *error);

    // Copies the last request's picture to other device memory. NULL on the CPU.
    bool (*keep_picture)(void *pipeline, void *device_rgb, Error *error);
} FlowerBackend;

const FlowerBackend *flower_cpu_backend(void);

// NULL in a build without CUDA.
GPU_ONLY const FlowerBackend *flower_gpu_backend(void);

// The features of a database photo, found on the calling thread.
void flower_describe(RgbView picture, FeatureSet *features);

C_API_END
