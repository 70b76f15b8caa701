// A lane takes one request through the GPU, at any rung of the ladder.
#pragma once

#include "kernels/device/check.cuh"
#include "kernels/flowers/gpu.cuh"

typedef struct {
    FeatureSet *photos;
    BitTest *tests;
    int count;
    bool has_tensor_cores;
} Gallery;

// What comes back to the host, in pinned and in pageable memory.
typedef struct {
    Verdict verdict;
    uint32_t votes[1]; // one a photo
} Answer;

typedef struct {
    cudaGraphExec_t graph;
    int width, height; // of the picture that its grids were sized for
} Recorded;

typedef struct {
    GpuFrame frame;
    const Gallery *gallery;
    Answer *pinned, *pageable;
    cudaEvent_t marks[STAGES + 1]; // around the stages
    cudaEvent_t done;
    Recorded recorded[2]; // for RUNG_GRAPH and RUNG_TUNED
} GpuLane;

bool lane_open(GpuLane *lane, const Gallery *gallery, Error *error);
void lane_close(GpuLane *lane);

// From RUNG_FUSED on, it returns as soon as the work is queued. With `timed`, each stage is marked, which a
// graph would hide, so none is used.
bool lane_start(GpuLane *lane, Rung rung, RgbView picture, bool timed, Error *error);

// Sleeps until the lane is idle. cudaStreamSynchronize would spin on a core that the sources need.
bool lane_await(GpuLane *lane, Error *error);
const Verdict *lane_verdict(const GpuLane *lane);
