// petalscope rung
// place:   10
// label:   cpu
// summary: the whole network in C, with OpenBLAS
// why:     A picture becomes 257 tokens. Twelve layers each let them attend to one another,
//          and then work on each alone.
// needs:   blas
// picture: network

#include "kernels/species/parts/on_cpu.h"

// Each head has its own 64 columns of the queries, the keys and the values.
static void attend(const float *qkv, float *scores, float *out) {
    for (int column = 0; column < TOKEN_WIDTH; column += HEAD_WIDTH) {
        const float *q = qkv + column, *k = q + TOKEN_WIDTH, *v = k + TOKEN_WIDTH;
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, TOKENS, TOKENS, HEAD_WIDTH,
                    1 / sqrtf(HEAD_WIDTH), q, QKV_WIDTH, k, QKV_WIDTH, 0, scores, TOKENS);
        softmax_of_rows(scores);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, TOKENS, HEAD_WIDTH, TOKENS, 1,
                    scores, TOKENS, v, QKV_WIDTH, 0, out + column, TOKEN_WIDTH);
    }
}

// The tokens are x. Each half of a layer works something out from them, and adds that to them.
static void run_layer(const LayerWeights *layer, CpuTokens *t) {
    normalise(t->x, &layer->norm1, t->y, TOKENS);
    linear(t->y, TOKEN_WIDTH, layer->qkv, layer->qkv_bias, t->qkv, QKV_WIDTH);
    attend(t->qkv, t->scores, t->y);
    add_linear(t->y, TOKEN_WIDTH, layer->mix, layer->mix_bias, t->x);

    normalise(t->x, &layer->norm2, t->y, TOKENS);
    linear(t->y, TOKEN_WIDTH, layer->up, layer->up_bias, t->hidden, HIDDEN_WIDTH);
    gelu(t->hidden);
    add_linear(t->hidden, HIDDEN_WIDTH, layer->down, layer->down_bias, t->x);
}

void embed(const Weights *weights, const uint8_t *pixels, CpuTokens *tokens, float *embedding) {
    start_tokens(weights, pixels, tokens);
    for (int i = 0; i < weights->layer_count; i++)
        run_layer(&weights->layers[i], tokens);
    normalise(tokens->x, &weights->last_norm, embedding, 1);
    scale_to_length_1(embedding);
}
