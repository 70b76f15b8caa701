// The GPU's stages. Each call only queues its kernels on the stream.
#pragma once

#include <cuda_runtime.h>

#include "kernels/flowers/backend.h"
#include "kernels/flowers/feature_math.h"

// All the device memory of one request that does not grow with the database.
typedef struct {
    uint8_t rgb[FLOWER_MAX_SIDE * FLOWER_MAX_SIDE * 3];
    Workspace work;
    uint8_t plane[FLOWER_MAX_SIDE * FLOWER_MAX_SIDE]; // before they are fused: luminance, then corner scores
    Corner corners[MAX_FEATURES];
    int level_counts[LEVELS];
    Verdict verdicts[SHORTLIST], verdict;
} GpuScratch;

// Where the host has not chosen the photos to verify, the GPU does.
typedef struct {
    bool chosen;
    int photo[SHORTLIST];
} Shortlist;

typedef struct {
    int width, height;
    PyramidPlan plan;
} Shape;

typedef struct {
    cudaStream_t stream;
    Rung rung;
    Shape shape;         // sizes the grids
    Shape *device_shape; // what the kernels read, so that one graph can serve pictures of any size
    GpuScratch *scratch;
    const BitTest *tests;
    const FeatureSet *photos;
    int photo_count;
    uint32_t *matches; // MAX_FEATURES a photo
    uint32_t *votes;   // one a photo: matching adds to them, and the last kernel clears them
    Shortlist shortlist;
} GpuFrame;

inline size_t picture_bytes_of(const GpuFrame *frame) {
    return (size_t)frame->shape.width * frame->shape.height * 3;
}

void gpu_filter(const GpuFrame *frame);
void gpu_pyramid(const GpuFrame *frame);
void gpu_corners(const GpuFrame *frame);
void gpu_describe(const GpuFrame *frame);
void gpu_match(const GpuFrame *frame, int first_photo, int count);
void gpu_match_on_tensor_cores(const GpuFrame *frame);
void gpu_verify(const GpuFrame *frame);

// gpu_unfused.cu: what the rungs before RUNG_FUSED run in place of the tiled kernels.
void gpu_filter_unfused(const GpuFrame *frame);
void gpu_cells_unfused(const GpuFrame *frame);
