// Which species a picture is: that of the photos nearest to its embedding.
#pragma once

#include "kernels/network/embedder.h"

enum { VOTERS = 5, NO_SPECIES = -1 };

typedef struct {
    Embedding embedding;
    int species; // NO_SPECIES until the photo has been embedded
} KnownPhoto;

// The nearest first.
typedef struct {
    int count;
    int photos[VOTERS];
    float similarities[VOTERS];
} Nearest;

typedef struct {
    int species;     // NO_SPECIES for a picture that is like none of the photos
    Nearest nearest; // of any species
} Vote;

// Flowers were at least 0.34 alike to the nearest of 100 photos, and other things at most 0.26.
#define LEAST_SIMILARITY 0.3

// Each species puts up its five nearest photos, and the one whose mean is most like the picture wins.
Vote vote_on(const Embedding *picture, const KnownPhoto *photos, int count, int species_count);

// The share of the first token's attention that each patch gets in the last layer, as a mean over the heads.
void where_it_looked(const float *last_qkv, double shares[PATCHES]);
