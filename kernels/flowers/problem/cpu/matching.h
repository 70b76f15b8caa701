// The CPU's matching, which takes most of a request's time. It is the stage that a CPU rung supplies.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif
#include <string.h>

#include "base/host.h"
#include "base/team.h"
#include "kernels/flowers/problem/match_math.h"

C_API_BEGIN

enum { SLICE = 256, NIBBLES = DESCRIPTOR_BITS / 4 };

// The query's descriptors in slices of SLICE features. Each row has the same four bits of every feature.
typedef struct {
    uint8_t nibbles[MAX_FEATURES / SLICE][NIBBLES][SLICE];
} SlicedQuery;

typedef struct {
    Team *team;
    const FeatureSet *query;
    const PhotoFeatures *photos;
    int photo_count;
    int set;             // which of each photo's sets to search
    SlicedQuery *sliced; // NULL where there is no AVX2
    uint32_t *matches;   // MAX_FEATURES a photo: each query feature's clear match in it
    uint32_t *votes;     // one a photo
} Matching;

// What a CPU rung's adapter registers.
typedef struct {
    void (*match)(Matching *matching);
} CpuRung;

void slice_query(const FeatureSet *query, SlicedQuery *sliced);
void match_without_vectors(const FeatureSet *query, const FeatureSet *photo, uint32_t *matches);

C_API_END
