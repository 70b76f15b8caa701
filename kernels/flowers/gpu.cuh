// The GPU's stages. Each call only queues its kernels on the stream.
#pragma once

#include <cuda_runtime.h>

#include "kernels/flowers/backend.h"
#include "kernels/flowers/feature_math.h"

// All the device memory of one pipeline that does not grow with the database.
typedef struct {
    uint8_t rgb[FLOWER_MAX_SIDE * FLOWER_MAX_SIDE * 3];
    Workspace work;
    BitTest tests[DESCRIPTOR_BITS];
    Corner corners[MAX_FEATURES];
    int level_counts[LEVELS];
    Verdict verdicts[SHORTLIST], verdict;
} GpuScratch;

typedef struct {
    cudaStream_t stream;
    int width, height;
    PyramidPlan plan;
    GpuScratch *scratch;
    const FeatureSet *photos;
    int photo_count;
    uint32_t *matches; // MAX_FEATURES a photo
    uint32_t *votes;   // one a photo: matching adds to them, and the last kernel clears them
} GpuFrame;

void gpu_filter(const GpuFrame *frame);
void gpu_pyramid(const GpuFrame *frame);
void gpu_corners(const GpuFrame *frame);
void gpu_describe(const GpuFrame *frame);
void gpu_match(const GpuFrame *frame);
void gpu_verify(const GpuFrame *frame);
