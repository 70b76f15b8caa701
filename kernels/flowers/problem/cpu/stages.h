// The CPU's stages. Each call does one independent piece, so that threads can share a stage.
#pragma once

#include "base/host.h"
#include "kernels/flowers/problem/backend.h"
#include "kernels/flowers/problem/second_look_math.h"

// Compiles `body` twice and picks at run time. The loops are plain C that the compiler vectorises.
#define WITH_VECTORS(name, body, parameters, arguments) \
    HOST_AVX2 static void name##_avx2 parameters {      \
        body arguments;                                 \
    }                                                   \
    void name parameters {                              \
        if (frame->avx2)                                \
            name##_avx2 arguments;                      \
        else                                            \
            body arguments;                             \
    }

enum { BAND_ROWS = 64 };

// One picture on its way to features.
typedef struct {
    RgbView picture;
    PyramidPlan plan;
    const BitTest *tests;
    bool avx2;
    Workspace *work;
} CpuFrame;

void cpu_filter_band(const CpuFrame *frame, int band);
void cpu_resample_band(const CpuFrame *frame, int level, int band);
void cpu_smooth_band(const CpuFrame *frame, int level, int band);
void cpu_corners_band(const CpuFrame *frame, int level, int band);

// Makes a level's share of the description with this number, in its own slots of the workspace's features.
void cpu_describe_share(const CpuFrame *frame, int number, int level, int *count);

// Closes the gaps left by levels that had fewer corners than their quota.
void cpu_pack_features(const CpuFrame *frame, int number, const int share_counts[LEVELS]);

// For PhotoFeatures.
Descriptor cpu_outline(const CpuFrame *frame);

// The geometric check of the first look, and that of one try of the second. `matches` are those in this
// photo.
Verdict cpu_verify(const FeatureSet *query, const FeatureSet *photo, int photo_index,
                   const uint32_t *matches);
void cpu_verify_closely(const CpuFrame *frame, Try attempt, const PhotoFeatures *photo, int photo_index,
                        const uint32_t *matches, Candidate *candidate);
