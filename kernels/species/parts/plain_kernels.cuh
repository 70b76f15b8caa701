// The kernels that use no tensor cores. They store floats or halves, and always calculate in floats.
#pragma once

#include "kernels/species/parts/network.cuh"

static __device__ __forceinline__ float load(const float &value) {
    return value;
}

static __device__ __forceinline__ float load(const half &value) {
    return __half2float(value);
}

static __device__ __forceinline__ void store(float &place, float value) {
    place = value;
}

static __device__ __forceinline__ void store(half &place, float value) {
    place = __float2half(value);
}

// A block takes a token. It copies out the token's patch, and gives the token its starting value.
template <typename T>
__global__ void cut_patches_kernel(const uint8_t *pixels, const float *start, T *patches, T *x) {
    wait_for_earlier_kernels();
    int row = blockIdx.x, token = row % TOKENS;
    pixels += row / TOKENS * PICTURE_BYTES;
    for (int i = threadIdx.x; i < PADDED_PATCH; i += blockDim.x)
        store(patches[row * PADDED_PATCH + i], patch_value(pixels, token, i));
    for (int i = threadIdx.x; i < TOKEN_WIDTH; i += blockDim.x)
        store(x[row * TOKEN_WIDTH + i], start[token * TOKEN_WIDTH + i]);
}

static __device__ __forceinline__ float sum_over_warp(float value) {
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_xor_sync(0xffffffff, value, distance);
    return value;
}

// A warp normalises a row, and a lane keeps every 32nd value.
const int VALUES_A_LANE = TOKEN_WIDTH / 32;

template <typename T>
__device__ __forceinline__ void normalise_row(const T *row, const NormWeights *norm,
                                              float (&own)[VALUES_A_LANE]) {
    int lane = threadIdx.x % 32;
    float sum = 0, squares = 0;
    UNROLL for (int i = 0; i < VALUES_A_LANE; i++) {
        own[i] = load(row[32 * i + lane]);
        sum += own[i];
    }
    float mean = sum_over_warp(sum) / TOKEN_WIDTH;
    UNROLL for (int i = 0; i < VALUES_A_LANE; i++) {
        squares += (own[i] - mean) * (own[i] - mean);
    }
    float scale = rsqrtf(sum_over_warp(squares) / TOKEN_WIDTH + NORM_EPSILON);
    UNROLL for (int i = 0; i < VALUES_A_LANE; i++) {
        own[i] = (own[i] - mean) * scale * norm->gain[32 * i + lane] + norm->bias[32 * i + lane];
    }
}

template <typename T> __global__ void normalise_kernel(const T *x, const NormWeights *norm, T *y, int rows) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= rows)
        return;
    float own[VALUES_A_LANE];
    normalise_row(&x[row * TOKEN_WIDTH], norm, own);
    UNROLL for (int i = 0; i < VALUES_A_LANE; i++) {
        store(y[row * TOKEN_WIDTH + 32 * i + threadIdx.x % 32], own[i]);
    }
}

// A block of one warp takes a picture. Its embedding is its first token, normalised and scaled to length 1.
template <typename T> __global__ void finish_kernel(const T *x, const NormWeights *norm, float *embeddings) {
    wait_for_earlier_kernels();
    float own[VALUES_A_LANE], squares = 0;
    normalise_row(&x[blockIdx.x * TOKENS * TOKEN_WIDTH], norm, own);
    UNROLL for (int i = 0; i < VALUES_A_LANE; i++) {
        squares += own[i] * own[i];
    }
    float length = sqrtf(sum_over_warp(squares));
    UNROLL for (int i = 0; i < VALUES_A_LANE; i++) {
        embeddings[blockIdx.x * TOKEN_WIDTH + 32 * i + threadIdx.x] = own[i] / length;
    }
}

// In these three, a block takes a row.
template <typename T> __global__ void add_bias_kernel(T *matrix, const float *bias, int columns) {
    T *row = &matrix[blockIdx.x * columns];
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        store(row[i], load(row[i]) + bias[i]);
}

template <typename T> __global__ void gelu_kernel(T *matrix, int columns) {
    T *row = &matrix[blockIdx.x * columns];
    for (int i = threadIdx.x; i < columns; i += blockDim.x) {
        float x = load(row[i]);
        store(row[i], 0.5f * x * (1 + tanhf(gelu_argument(x))));
    }
}

template <typename T> __global__ void add_kernel(const T *change, T *x, int columns) {
    for (int i = blockIdx.x * columns + threadIdx.x; i < (int)(blockIdx.x + 1) * columns; i += blockDim.x)
        store(x[i], load(x[i]) + load(change[i]));
}

// matmul's `registers` rung: a block of 16 × 16 threads writes 64 × 64 outputs. Both factors have their
// inputs along a row, so both tiles are stored turned. Rows past the end repeat the last, and are not
// written.
const int FLOAT_TILE = 64, FLOAT_DEPTH = 16, FLOAT_THREADS = 256;

static __global__ void multiply_floats(const float *in, const float *weights, float *out, int rows,
                                       int inputs, int outputs) {
    const int OWN = 4;
    __shared__ float in_tile[FLOAT_DEPTH][FLOAT_TILE + 4], weight_tile[FLOAT_DEPTH][FLOAT_TILE + 4];
    int top = blockIdx.y * FLOAT_TILE, left = blockIdx.x * FLOAT_TILE;
    int y = threadIdx.x / 16 * OWN, x = threadIdx.x % 16 * OWN;
    float sum[OWN][OWN] = {};
    for (int at = 0; at < inputs; at += FLOAT_DEPTH) {
        UNROLL for (int i = 0; i < FLOAT_TILE * FLOAT_DEPTH; i += FLOAT_THREADS) {
            int row = (i + threadIdx.x) / FLOAT_DEPTH, k = threadIdx.x % FLOAT_DEPTH;
            in_tile[k][row] = in[min(top + row, rows - 1) * inputs + at + k];
            weight_tile[k][row] = weights[(left + row) * inputs + at + k];
        }
        __syncthreads();
        UNROLL for (int k = 0; k < FLOAT_DEPTH; k++) UNROLL for (int i = 0; i < OWN * OWN; i++)
            sum[i / OWN][i % OWN] += in_tile[k][y + i / OWN] * weight_tile[k][x + i % OWN];
        __syncthreads();
    }
    UNROLL for (int i = 0; i < OWN * OWN; i++) {
        if (top + y + i / OWN < rows)
            out[(top + y + i / OWN) * outputs + left + x + i % OWN] = sum[i / OWN][i % OWN];
    }
}

// Attention's `flash` rung: a thread for each query, with a running maximum. A block has one head of one
// picture, and takes its keys and values a tile at a time.
const int FLASH_THREADS = 96, FLASH_TILE = 32;

static __global__ void attend_floats(const float *qkv, float *out, int tokens) {
    __shared__ float keys[FLASH_TILE][HEAD_WIDTH], values[FLASH_TILE][HEAD_WIDTH];
    int own = blockIdx.x * FLASH_THREADS + threadIdx.x;
    qkv += blockIdx.z * tokens * QKV_WIDTH + blockIdx.y * HEAD_WIDTH;
    float query[HEAD_WIDTH], sum[HEAD_WIDTH] = {}, largest = -INFINITY, total = 0;
    UNROLL for (int d = 0; d < HEAD_WIDTH; d++) query[d] =
        qkv[min(own, tokens - 1) * QKV_WIDTH + d] * rsqrtf(HEAD_WIDTH);
    for (int first = 0; first < tokens; first += FLASH_TILE) {
        int count = min(FLASH_TILE, tokens - first);
        for (int i = threadIdx.x; i < count * HEAD_WIDTH; i += FLASH_THREADS) {
            const float *key = &qkv[(first + i / HEAD_WIDTH) * QKV_WIDTH + TOKEN_WIDTH + i % HEAD_WIDTH];
            keys[i / HEAD_WIDTH][i % HEAD_WIDTH] = key[0];
            values[i / HEAD_WIDTH][i % HEAD_WIDTH] = key[TOKEN_WIDTH];
        }
        __syncthreads();
        for (int j = 0; j < count; j++) {
            float score = 0;
            UNROLL for (int d = 0; d < HEAD_WIDTH; d++) score += query[d] * keys[j][d];
            float correction = __expf(fminf(largest - score, 0));
            largest = fmaxf(largest, score);
            float weight = __expf(score - largest);
            total = total * correction + weight;
            UNROLL for (int d = 0; d < HEAD_WIDTH; d++) sum[d] = sum[d] * correction + weight * values[j][d];
        }
        __syncthreads();
    }
    if (own >= tokens)
        return;
    out += (blockIdx.z * tokens + own) * TOKEN_WIDTH + blockIdx.y * HEAD_WIDTH;
    UNROLL for (int d = 0; d < HEAD_WIDTH; d++) out[d] = sum[d] * (1 / total);
}
