// The species lesson's plain kernels, at small sizes that fill no tile, against plain loops.
#include "kernels/species/parts/plain_kernels.cuh"
#include "tests/cpu_runner/fixture.cuh"

static float *randoms(const char *name, int count, uint32_t seed) {
    float *values = zeros<float>(name, count);
    for (int i = 0; i < count; i++)
        values[i] = (float)(hash32(seed * 1000003 + i) >> 8) * 0x1p-23f - 1;
    return values;
}

static bool near(double found, double exact) {
    return fabs(found - exact) < 1e-4;
}

FIXTURE(species_multiply_is_right) {
    const int rows = 67, inputs = 32, outputs = 128;
    float *in = randoms("in", rows * inputs, 1), *weights = randoms("weights", outputs * inputs, 2);
    float *out = zeros<float>("out", rows * outputs);
    multiply_floats<<<dim3(2, 2), FLOAT_THREADS>>>(in, weights, out, rows, inputs, outputs);
    for (int i = 0; i < rows * outputs; i++) {
        double exact = 0;
        for (int k = 0; k < inputs; k++)
            exact += (double)in[i / outputs * inputs + k] * weights[i % outputs * inputs + k];
        if (!near(out[i], exact))
            return false;
    }
    return true;
}

// The last query of the last head of the second picture.
FIXTURE(species_attention_is_right) {
    const int tokens = FLASH_TILE + 3, column = TOKEN_WIDTH - HEAD_WIDTH;
    float *qkv = randoms("qkv", 2 * tokens * QKV_WIDTH, 3),
          *out = zeros<float>("out", 2 * tokens * TOKEN_WIDTH);
    attend_floats<<<dim3(1, HEADS, 2), FLASH_THREADS>>>(qkv, out, tokens);
    const float *head = &qkv[tokens * QKV_WIDTH + column];
    double total = 0, sums[HEAD_WIDTH] = {};
    for (int key = 0; key < tokens; key++) {
        double score = 0;
        for (int d = 0; d < HEAD_WIDTH; d++)
            score += head[(tokens - 1) * QKV_WIDTH + d] * head[key * QKV_WIDTH + TOKEN_WIDTH + d] / 8;
        total += exp(score);
        for (int d = 0; d < HEAD_WIDTH; d++)
            sums[d] += exp(score) * head[key * QKV_WIDTH + 2 * TOKEN_WIDTH + d];
    }
    for (int d = 0; d < HEAD_WIDTH; d++)
        if (!near(out[(2 * tokens - 1) * TOKEN_WIDTH + column + d], sums[d] / total))
            return false;
    return true;
}

static double normalised(const float *row, const NormWeights *norm, int i) {
    double sum = 0, squares = 0;
    for (int k = 0; k < TOKEN_WIDTH; k++) {
        sum += row[k] / TOKEN_WIDTH;
        squares += row[k] * row[k] / TOKEN_WIDTH;
    }
    return (row[i] - sum) / sqrt(squares - sum * sum + NORM_EPSILON) * norm->gain[i] + norm->bias[i];
}

// y = GELU(norm(x) + bias) + x, on five rows.
FIXTURE(species_small_steps_are_right) {
    const int rows = 5;
    const NormWeights *norm = (const NormWeights *)randoms("norm", 2 * TOKEN_WIDTH, 4);
    float *x = randoms("x", rows * TOKEN_WIDTH, 5), *bias = randoms("bias", TOKEN_WIDTH, 6);
    float *y = zeros<float>("y", rows * TOKEN_WIDTH);
    normalise_kernel<float><<<2, 128>>>(x, norm, y, rows);
    add_bias_kernel<float><<<rows, 128>>>(y, bias, TOKEN_WIDTH);
    gelu_kernel<float><<<rows, 128>>>(y, TOKEN_WIDTH);
    add_kernel<float><<<rows, 128>>>(x, y, TOKEN_WIDTH);
    for (int i = 0; i < TOKEN_WIDTH; i++) {
        const int last = (rows - 1) * TOKEN_WIDTH;
        double value = normalised(&x[last], norm, i) + bias[i];
        if (!(fabs(y[last + i] - x[last + i] - value * (1 + erf(value / sqrt(2))) / 2) < 6e-4))
            return false;
    }
    return true;
}

FIXTURE(species_first_and_last_steps_are_right) {
    uint8_t *pixels = zeros<uint8_t>("pixels", PICTURE_BYTES);
    pixels[PICTURE_BYTES - 1] = 255; // the blue of the last patch's last pixel
    const NormWeights *norm = (const NormWeights *)randoms("norm", 2 * TOKEN_WIDTH, 7);
    float *start = randoms("start", TOKENS * TOKEN_WIDTH, 8), *x = zeros<float>("x", TOKENS * TOKEN_WIDTH);
    float *patches = zeros<float>("patches", TOKENS * PADDED_PATCH),
          *embedding = zeros<float>("embedding", TOKEN_WIDTH);
    cut_patches_kernel<float><<<TOKENS, 128>>>(pixels, start, patches, x);
    finish_kernel<float><<<1, 32>>>(x, norm, embedding);
    double squares = 0;
    for (int i = 0; i < TOKEN_WIDTH; i++)
        squares += pow(normalised(start, norm, i), 2);
    const float *last = &patches[PATCHES * PADDED_PATCH];
    return near(last[PATCH_VALUES - 1], (1 - 0.406) / 0.225) && near(last[0], -0.485 / 0.229) &&
           last[PATCH_VALUES] == 0 && patches[0] == 0 &&
           near(embedding[100], normalised(start, norm, 100) / sqrt(squares));
}
