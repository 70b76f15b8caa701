// The lesson's problem: from the pixels of a batch of pictures to their embeddings.
#pragma once

#include "kernels/network/embedder.h"
#include "kernels/species/parts/launch_log.h"
#include "kernels/species/parts/on_cpu.h"

C_API_BEGIN

enum { SPECIES_BATCH, SPECIES_KNOBS };

static inline int batch_size(const Run *run) {
    return (int)run->settings.value[SPECIES_BATCH];
}

// Those of the matrix products, for one picture.
static inline double forward_operations(int layer_count) {
    double layer = (QKV_WIDTH + TOKEN_WIDTH + 2 * HIDDEN_WIDTH + 2 * TOKENS) * (double)TOKEN_WIDTH * TOKENS;
    return 2 * (layer_count * layer + (double)PATCHES * PATCH_VALUES * TOKEN_WIDTH);
}

typedef void CpuForward(const Weights *weights, const uint8_t *pixels, CpuTokens *tokens, float *embedding);

extern const Problem species_on_cpu;
GPU_ONLY extern const Problem species_on_gpu;

// The launches of that rung's last run on those buffers.
GPU_ONLY const LaunchLog *species_launches(const void *buffers, const Run *run);

// examples.c. A batch has two painted flowers, in an order that no tile repeats.
const uint8_t *example_pixels(int place_in_batch);

// The error is the worst 1 − cosine against the reference.
Check check_examples(const Weights *weights, const Embedding *found, int count);

// reference.c: the forward pass in plain loops, with no library, and with GELU's exact form.
void reference_embed(const Weights *weights, const uint8_t *pixels, Embedding *embedding);

C_API_END
