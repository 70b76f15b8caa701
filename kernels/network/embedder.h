// Turns pictures into embeddings. The species lesson supplies both embedders, from its own best rungs.
#pragma once

#include "kernels/network/weights.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { MOST_PICTURES_AT_ONCE = 128 };

// Of length 1, so that the dot product of two is the cosine of their angle.
typedef struct {
    float values[TOKEN_WIDTH];
} Embedding;

static inline float similarity_of(const Embedding *a, const Embedding *b) {
    float sum = 0;
    for (int i = 0; i < TOKEN_WIDTH; i++)
        sum += a->values[i] * b->values[i];
    return sum;
}

typedef struct {
    void *(*open)(const Weights *weights, int most_pictures, Error *error);
    void (*close)(void *state);

    // `pixels` has PICTURE_BYTES for each picture. `last_qkv` may be NULL. It gets the last layer's queries,
    // keys and values for the last picture, TOKENS × QKV_WIDTH of them. Several threads may call it for one
    // picture each.
    bool (*embed)(void *state, const uint8_t *pixels, int count, Embedding *embeddings, float *last_qkv,
                  Error *error);
} Embedder;

extern const Embedder cpu_embedder;
GPU_ONLY extern const Embedder gpu_embedder;

C_API_END
