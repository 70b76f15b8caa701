// The steps of the forward pass on the CPU, for one picture. A matrix has a row for each token.
#pragma once

#include <math.h>

#include "kernels/blas/openblas.h"
#include "kernels/network/weights.h"

C_API_BEGIN

typedef struct {
    float patches[TOKENS * PADDED_PATCH];
    float x[TOKENS * TOKEN_WIDTH], y[TOKENS * TOKEN_WIDTH];
    float qkv[TOKENS * QKV_WIDTH], scores[TOKENS * TOKENS];
    float hidden[TOKENS * HIDDEN_WIDTH];
} CpuTokens;

void start_tokens(const Weights *weights, const uint8_t *pixels, CpuTokens *tokens);

// Gives each row a mean of 0 and a variance of 1, and then the gain and the bias that the model has learnt.
void normalise(const float *x, const NormWeights *norm, float *y, int rows);

// out = in × matrixᵀ + bias; and the same, added to the tokens.
void linear(const float *in, int inputs, const float *matrix, const float *bias, float *out, int outputs);
void add_linear(const float *in, int inputs, const float *matrix, const float *bias, float *x);

void softmax_of_rows(float *scores);
void gelu(float *hidden);
void scale_to_length_1(float *embedding);

C_API_END
