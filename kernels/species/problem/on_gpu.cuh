// The network's buffers on the GPU, and how a rung is called on them.
#pragma once

#include "kernels/species/parts/network.cuh"
#include "kernels/species/problem/species.h"
#include "kernels/tensor_cores/support.cuh"

// What one rung has left of its runs at one batch size.
typedef struct KeptPass {
    const void *code;
    int batch;
    cudaGraphExec_t graph; // only of a rung that makes one
    LaunchLog log;
    struct KeptPass *next;
} KeptPass;

typedef struct {
    Resources resources;
    const Weights *weights; // the host's
    Network network;
    TensorCoreSupport tensor_cores;
    bool has_tensor_cores;

    uint8_t *pixels;
    float *tokens; // room for all the matrices of Tokens, in floats
    Moments *moments;
    Embedding *embeddings;
    KeptPass *passes;
} GpuNetwork;

enum { VALUES_A_TOKEN = PADDED_PATCH + 3 * TOKEN_WIDTH + QKV_WIDTH + HIDDEN_WIDTH };

template <typename T> Tokens<T> tokens_of(const GpuNetwork &gpu, int batch) {
    T *next = (T *)gpu.tokens;
    auto matrix = [&](int columns) {
        Matrix<T> made = {next, batch * TOKENS, columns};
        next += (size_t)made.rows * columns;
        return made;
    };
    return {gpu.pixels,          matrix(PADDED_PATCH), matrix(TOKEN_WIDTH),
            matrix(TOKEN_WIDTH), matrix(QKV_WIDTH),    matrix(HIDDEN_WIDTH),
            matrix(TOKEN_WIDTH), gpu.moments,          gpu.embeddings->values};
}

typedef void GpuForward(Queue &queue, const GpuNetwork &gpu, int batch, cudaGraphExec_t &kept);

// gpu_network.cu. Close it with resources_close.
GpuNetwork *gpu_network_open(const Weights *weights, int most_pictures, Error *error);

// Queues a forward pass of the first `batch` pictures.
bool gpu_network_run(GpuNetwork *gpu, const void *code, int batch, Error *error);
KeptPass *gpu_network_pass(GpuNetwork *gpu, const void *code, int batch);

// gpu_weights.cu. Uploads them, makes the halves, and fills in `network`.
bool upload_weights(GpuNetwork *gpu, Error *error);
