// A slot holds one request in flight, at any rung. A rung sees only its GpuRequest.
#pragma once

#include "kernels/device/check.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"
#include "kernels/trace/step.cuh"

// What a slot keeps for each rung that it has run.
struct RungState {
    const Pipeline *pipeline;
    Graph graph;
    KernelLaunch featured; // a graph's replay would not show it
    RungState *next;
};

enum Marks { MARK_NOTHING, MARK_ENDS, MARK_STAGES };

struct Slot : GpuRequest {
    RungState *rungs, *rung;   // all of them, and the one under way
    const InvertedFile *files; // one for each set, if it searches
    Results *pageable_results;
    bool may_look_again;
    Marks marked;
    cudaEvent_t marks[STAGES + 1]; // around the stages, when they are timed
    cudaEvent_t done;
};

// A slot starts as zeros, and is open once it has the photos' sets. Close it even if opening failed.
// It serves the rungs that match `photo_count` photos. Where that is not all, it needs the inverted files.
bool slot_open(Slot *slot, const GpuIndex *index, int photo_count, const InvertedFile *files, Error *error);
void slot_close(Slot *slot);

// It may return while the GPU is still at work.
bool slot_start(Slot *slot, const FlowerRung *rung, RgbView picture, Marks marked, Error *error);

inline size_t picture_bytes_of(const GpuRequest *r) {
    return (size_t)r->shape.width * r->shape.height * 3;
}
