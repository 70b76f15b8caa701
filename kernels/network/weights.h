// The network that names species: DINOv2-small, a vision transformer. This is its shape, and its weights in
// the form that the forward pass wants.
#pragma once

#include "base/error.h"

C_API_BEGIN

// A picture is cut into a grid of patches. Each becomes a token, and one more token, the first, stands for
// the whole picture. What the last layer leaves in that one is the picture's embedding.
enum {
    PICTURE_SIDE = 224,
    PICTURE_BYTES = PICTURE_SIDE * PICTURE_SIDE * 3,
    PATCH_SIDE = 14,
    PATCH_GRID = PICTURE_SIDE / PATCH_SIDE,
    PATCHES = PATCH_GRID * PATCH_GRID,
    TOKENS = 1 + PATCHES,
    PATCH_VALUES = PATCH_SIDE * PATCH_SIDE * 3,
    PADDED_PATCH = 640, // those, and zeros up to whole tiles
    TOKEN_WIDTH = 384,
    HEADS = 6,
    HEAD_WIDTH = TOKEN_WIDTH / HEADS,
    QKV_WIDTH = 3 * TOKEN_WIDTH,
    HIDDEN_WIDTH = 4 * TOKEN_WIDTH,
    LAYERS = 12
};

#define NORM_EPSILON 1e-6f

typedef struct {
    float gain[TOKEN_WIDTH], bias[TOKEN_WIDTH];
} NormWeights;

// A matrix has a row for each output. The model scales what `mix` and `down` add to the tokens, and that
// factor is already in their weights.
typedef struct {
    NormWeights norm1, norm2;
    float qkv[QKV_WIDTH * TOKEN_WIDTH], qkv_bias[QKV_WIDTH];
    float mix[TOKEN_WIDTH * TOKEN_WIDTH], mix_bias[TOKEN_WIDTH];
    float up[HIDDEN_WIDTH * TOKEN_WIDTH], up_bias[HIDDEN_WIDTH];
    float down[TOKEN_WIDTH * HIDDEN_WIDTH], down_bias[TOKEN_WIDTH];
} LayerWeights;

typedef struct {
    float
        patch[TOKEN_WIDTH * PADDED_PATCH]; // a patch's values are in the picture's order: row, column, colour
    float start[TOKENS * TOKEN_WIDTH];     // of each token: what says where it lies, and the patches' bias
    NormWeights last_norm;
    int layer_count;   // LAYERS, but fewer in a model that is made for tests
    uint32_t checksum; // of the file
    __attribute__((aligned(16))) LayerWeights layers[];
} Weights;

static inline size_t weights_bytes(int layer_count) {
    return sizeof(Weights) + (size_t)layer_count * sizeof(LayerWeights);
}

// Whether the file has all the tensors, with their shapes and types. It reads only the file's header.
bool weights_file_is_sound(const char *path, Error *error);

// Free them with g_free. The error gives the cause alone: the caller names the file.
Weights *weights_read(const char *path, Error *error);

// What the network is given at one place of a token's patch. The first token has no patch. The model was
// trained on colours with ImageNet's mean taken off, over ImageNet's deviation.
SHARED float patch_value(const uint8_t *pixels, int token, int place) {
    if (token == 0 || place >= PATCH_VALUES)
        return 0;
    int y = (token - 1) / PATCH_GRID * PATCH_SIDE + place / (3 * PATCH_SIDE);
    int left = (token - 1) % PATCH_GRID * PATCH_SIDE, colour = place % 3;
    float value = (float)pixels[(y * PICTURE_SIDE + left) * 3 + place % (3 * PATCH_SIDE)] * (1 / 255.0f);
    return colour == 0   ? (value - 0.485f) * (1 / 0.229f)
           : colour == 1 ? (value - 0.456f) * (1 / 0.224f)
                         : (value - 0.406f) * (1 / 0.225f);
}

// GELU(x) is nearly x (1 + tanh u) / 2 with this u, to within 5e-4.
SHARED float gelu_argument(float x) {
    return x * (0.7978845608f + 0.0356774081f * x * x);
}

C_API_END
