// What the rungs are checked against. It takes one token at a time, and shares no step with them.
#include <glib.h>

#include "kernels/species/problem/species.h"

static float dot(const float *a, const float *b, int count) {
    enum { LANES = 16 }; // sums that do not wait for each other
    float sums[LANES] = {0}, sum = 0;
    for (int i = 0; i < count; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (int lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    return sum;
}

static void normalised(const float *x, const NormWeights *norm, float *y) {
    double sum = 0, squares = 0;
    for (int i = 0; i < TOKEN_WIDTH; i++) {
        sum += x[i];
        squares += (double)x[i] * x[i];
    }
    double mean = sum / TOKEN_WIDTH, deviation = sqrt(squares / TOKEN_WIDTH - mean * mean + NORM_EPSILON);
    for (int i = 0; i < TOKEN_WIDTH; i++)
        y[i] = (float)((x[i] - mean) / deviation * norm->gain[i] + norm->bias[i]);
}

static void attended(const float *qkv, int token, int column, float *out) {
    double scores[TOKENS], largest = -INFINITY, total = 0, sums[HEAD_WIDTH] = {0};
    for (int key = 0; key < TOKENS; key++) {
        scores[key] =
            dot(&qkv[token * QKV_WIDTH + column], &qkv[key * QKV_WIDTH + TOKEN_WIDTH + column], HEAD_WIDTH) /
            sqrt(HEAD_WIDTH);
        largest = fmax(largest, scores[key]);
    }
    for (int key = 0; key < TOKENS; key++) {
        double weight = exp(scores[key] - largest);
        total += weight;
        for (int i = 0; i < HEAD_WIDTH; i++)
            sums[i] += weight * qkv[key * QKV_WIDTH + 2 * TOKEN_WIDTH + column + i];
    }
    for (int i = 0; i < HEAD_WIDTH; i++)
        out[column + i] = (float)(sums[i] / total);
}

// The rest of a layer, once every token has its query, key and value.
static void update_token(const LayerWeights *layer, const float *qkv, int token, float *x) {
    float y[TOKEN_WIDTH], hidden[HIDDEN_WIDTH];
    for (int column = 0; column < TOKEN_WIDTH; column += HEAD_WIDTH)
        attended(qkv, token, column, y);
    for (int i = 0; i < TOKEN_WIDTH; i++)
        x[i] += dot(y, &layer->mix[i * TOKEN_WIDTH], TOKEN_WIDTH) + layer->mix_bias[i];
    normalised(x, &layer->norm2, y);
    for (int i = 0; i < HIDDEN_WIDTH; i++) {
        float value = dot(y, &layer->up[i * TOKEN_WIDTH], TOKEN_WIDTH) + layer->up_bias[i];
        hidden[i] = value * (1 + erff(value / sqrtf(2))) / 2;
    }
    for (int i = 0; i < TOKEN_WIDTH; i++)
        x[i] += dot(hidden, &layer->down[i * HIDDEN_WIDTH], HIDDEN_WIDTH) + layer->down_bias[i];
}

void reference_embed(const Weights *weights, const uint8_t *pixels, Embedding *embedding) {
    g_autofree float *x = g_new(float, TOKENS *TOKEN_WIDTH), *qkv = g_new(float, TOKENS *QKV_WIDTH);
#pragma omp parallel for
    for (int token = 0; token < TOKENS; token++) {
        float patch[PADDED_PATCH];
        for (int i = 0; i < PADDED_PATCH; i++)
            patch[i] = patch_value(pixels, token, i);
        for (int i = 0; i < TOKEN_WIDTH; i++)
            x[token * TOKEN_WIDTH + i] = weights->start[token * TOKEN_WIDTH + i] +
                                         dot(patch, &weights->patch[i * PADDED_PATCH], PADDED_PATCH);
    }
    for (const LayerWeights *layer = weights->layers; layer < weights->layers + weights->layer_count;
         layer++) {
#pragma omp parallel for
        for (int token = 0; token < TOKENS; token++) {
            float y[TOKEN_WIDTH];
            normalised(&x[token * TOKEN_WIDTH], &layer->norm1, y);
            for (int i = 0; i < QKV_WIDTH; i++)
                qkv[token * QKV_WIDTH + i] =
                    dot(y, &layer->qkv[i * TOKEN_WIDTH], TOKEN_WIDTH) + layer->qkv_bias[i];
        }
#pragma omp parallel for
        for (int token = 0; token < TOKENS; token++)
            update_token(layer, qkv, token, &x[token * TOKEN_WIDTH]);
    }
    normalised(x, &weights->last_norm, embedding->values);
    float length = sqrtf(dot(embedding->values, embedding->values, TOKEN_WIDTH));
    for (int i = 0; i < TOKEN_WIDTH; i++)
        embedding->values[i] /= length;
}
