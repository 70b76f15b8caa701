#include "kernels/species/parts/on_cpu.h"

#include <string.h>

static void add_product(const float *in, int inputs, const float *matrix, float *out, int outputs) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, TOKENS, outputs, inputs, 1, in, inputs, matrix,
                inputs, 1, out, outputs);
}

void start_tokens(const Weights *weights, const uint8_t *pixels, CpuTokens *tokens) {
    for (int token = 0; token < TOKENS; token++)
        for (int place = 0; place < PADDED_PATCH; place++)
            tokens->patches[token * PADDED_PATCH + place] = patch_value(pixels, token, place);
    memcpy(tokens->x, weights->start, sizeof tokens->x);
    add_product(tokens->patches, PADDED_PATCH, weights->patch, tokens->x, TOKEN_WIDTH);
}

void normalise(const float *x, const NormWeights *norm, float *y, int rows) {
    for (int row = 0; row < rows; row++, x += TOKEN_WIDTH, y += TOKEN_WIDTH) {
        float mean = 0, variance = 0;
#pragma omp simd reduction(+ : mean)
        for (int i = 0; i < TOKEN_WIDTH; i++)
            mean += x[i] * (1.0f / TOKEN_WIDTH);
#pragma omp simd reduction(+ : variance)
        for (int i = 0; i < TOKEN_WIDTH; i++)
            variance += (x[i] - mean) * (x[i] - mean) * (1.0f / TOKEN_WIDTH);
        float scale = 1 / sqrtf(variance + NORM_EPSILON);
        for (int i = 0; i < TOKEN_WIDTH; i++)
            y[i] = (x[i] - mean) * scale * norm->gain[i] + norm->bias[i];
    }
}

void linear(const float *in, int inputs, const float *matrix, const float *bias, float *out, int outputs) {
    for (int token = 0; token < TOKENS; token++)
        memcpy(&out[token * outputs], bias, outputs * sizeof(float));
    add_product(in, inputs, matrix, out, outputs);
}

void add_linear(const float *in, int inputs, const float *matrix, const float *bias, float *x) {
    for (int token = 0; token < TOKENS; token++)
        for (int i = 0; i < TOKEN_WIDTH; i++)
            x[token * TOKEN_WIDTH + i] += bias[i];
    add_product(in, inputs, matrix, x, TOKEN_WIDTH);
}

void softmax_of_rows(float *scores) {
    for (int row = 0; row < TOKENS; row++, scores += TOKENS) {
        float largest = -INFINITY, total = 0;
        for (int i = 0; i < TOKENS; i++)
            largest = scores[i] > largest ? scores[i] : largest;
        for (int i = 0; i < TOKENS; i++) {
            scores[i] = expf(scores[i] - largest);
            total += scores[i];
        }
        for (int i = 0; i < TOKENS; i++)
            scores[i] /= total;
    }
}

// (1 + tanh u) / 2 is 1 / (1 + exp(-2u)), which is quicker to work out.
void gelu(float *hidden) {
    for (int i = 0; i < TOKENS * HIDDEN_WIDTH; i++)
        hidden[i] /= 1 + expf(-2 * gelu_argument(hidden[i]));
}

void scale_to_length_1(float *embedding) {
    float squares = 0;
    for (int i = 0; i < TOKEN_WIDTH; i++)
        squares += embedding[i] * embedding[i];
    for (int i = 0; i < TOKEN_WIDTH; i++)
        embedding[i] /= sqrtf(squares);
}
