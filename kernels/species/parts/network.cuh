// The network on the GPU, as the rungs see it: its weights, its tokens, and a function that launches each
// step.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include "kernels/network/weights.h"
#include "kernels/species/parts/launch_log.h"

// A row for each token of each picture.
template <typename T> struct Matrix {
    T *values;
    int rows, columns;
};

// out = in × weightsᵀ + bias. The halves are the same weights, in the order that linear_sums.cuh explains.
struct Linear {
    const float *floats;
    const half *halves;
    const float *bias; // may be NULL
};

struct Layer {
    const NormWeights *norm1, *norm2;
    Linear qkv, mix, up, down;
    Linear norm_and_qkv, norm_and_up; // with the norm before them folded in; they have only halves
};

struct Network {
    Linear patch;
    const float *start;
    Layer layers[LAYERS];
    int layer_count;
    const NormWeights *last_norm;
};

// A sum of values and a sum of their squares, for each 64 columns of a row of the tokens.
struct alignas(16) Moments {
    float2 parts[TOKEN_WIDTH / 64];
};

template <typename T> struct Tokens {
    const uint8_t *pixels;
    Matrix<T> patches, x, y, qkv, hidden, change;
    Moments *moments;
    float *embeddings;
};

// Where the launches go.
struct Queue {
    cudaStream_t stream;
    int multiprocessors;
    bool has_wgmma;
    unsigned *gave_up;
    bool overlaps; // a kernel may start before the one before it has ended
    LaunchLog *log;
    Error *failure; // of the first launch that failed; its text is empty until then
};

// plain_steps.cu, for floats and for halves.
template <typename T> void cut_patches(Queue &queue, const Network &network, const Tokens<T> &tokens);
template <typename T> void normalise(Queue &queue, Matrix<T> x, const NormWeights *norm, Matrix<T> y);
template <typename T> void add_bias(Queue &queue, Matrix<T> matrix, const Linear &linear);
template <typename T> void gelu(Queue &queue, Matrix<T> matrix);
template <typename T> void add(Queue &queue, Matrix<T> change, Matrix<T> x);
template <typename T> void finish(Queue &queue, const Network &network, const Tokens<T> &tokens);

// Floats go to the ordinary cores, in plain_steps.cu. Halves go to the tensor cores, in linear.cu and
// attention.cu. `multiply` leaves out the bias.
void multiply(Queue &queue, Matrix<float> in, const Linear &linear, Matrix<float> out);
void multiply(Queue &queue, Matrix<half> in, const Linear &linear, Matrix<half> out);
void attend(Queue &queue, Matrix<float> qkv, Matrix<float> out);
void attend(Queue &queue, Matrix<half> qkv, Matrix<half> out);

// linear.cu: the product and its bias, and what follows, in one kernel.
// With `moments`, the first two divide by each row's deviation, and the third writes those of the new tokens.
void linear(Queue &queue, Matrix<half> in, const Linear &weights, Matrix<half> out, Moments *moments = NULL);
void linear_gelu(Queue &queue, Matrix<half> in, const Linear &weights, Matrix<half> out,
                 Moments *moments = NULL);
void add_linear(Queue &queue, Matrix<half> in, const Linear &weights, Matrix<half> x,
                Moments *moments = NULL);

// A kernel that may start early calls this before it touches the tokens. It lets the next kernel start too.
__device__ __forceinline__ void wait_for_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents; griddepcontrol.wait;" ::: "memory");
#endif
}
