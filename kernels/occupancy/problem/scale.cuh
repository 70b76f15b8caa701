// How the problem calls a rung.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/occupancy/problem/scale.h"

enum { MOST_STAMPS = 1 << 17 };

// What a watched launch writes down.
typedef struct {
    uint32_t blocks, threads, shared_bytes;
    BlockStamp stamps[MOST_STAMPS];
} LaunchNotes;

typedef struct {
    Resources resources;
    float *in, *out;
    unsigned *mistakes;
    LaunchNotes *notes; // NULL until a run is watched
    int most_shared_bytes;
} ScaleBuffers;

typedef void ScaleCall(const ScaleBuffers &buffers, const Run *run);

typedef struct {
    ScaleCall *call;
    ScaleCall *watched_call; // NULL on the CPU runner
    const void *kernel;
} ScaleRung;
