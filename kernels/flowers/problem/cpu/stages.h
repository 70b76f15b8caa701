// The CPU's stages. Each call does one independent piece, so that threads can share a stage.
#pragma once

#include "base/host.h"
#include "kernels/flowers/problem/backend.h"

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

// Describes a level's strongest corners into its own slots of the workspace's features.
void cpu_describe_level(const CpuFrame *frame, int level, int *count);

Verdict cpu_verify(const FeatureSet *query, const FeatureSet *photo, int photo_index,
                   const uint32_t *matches);
