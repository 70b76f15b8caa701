// Attention's steps on tensor core fragments, for heads of 64. A warp has 16 queries. Of each 8 columns, a
// lane has two neighbours in its upper row and two in its lower row, 8 below. So four lanes share a pair of
// rows.
#pragma once

#include "kernels/tensor_cores/mma_sync.cuh"

const int D = 64;

// The GPU's fast exponential is a power of 2, so 1 / √D and log₂ e go into one factor.
const float SCALE = 0.125f * 1.44269504f;

__device__ __forceinline__ float power_of_two(float x) {
    float power;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x));
    return power;
}

// 0 for the lane's upper row, and 1 for its lower.
__device__ __forceinline__ int row_of_value(int i) {
    return i / 2 % 2;
}

__device__ __forceinline__ int column_of_value(int i) {
    return i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2;
}

struct RunningSoftmax {
    float largest[2] = {-INFINITY, -INFINITY}; // times SCALE
    float total[2] = {};                       // of this lane's own columns
    float correction[2];                       // which the last tile asks of the sums
};

// Turns a tile's scores into weights. Keys from `keys_left` on lie past the end, and get none.
template <int COUNT>
__device__ __forceinline__ void weigh(float (&scores)[COUNT], int keys_left, RunningSoftmax &softmax) {
    if (keys_left < 2 * COUNT) {
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            if (column_of_value(i) >= keys_left)
                scores[i] = -INFINITY;
    }
    float most[4] = {scores[0], scores[1], scores[2], scores[3]};
#pragma unroll
    for (int i = 4; i < COUNT; i++)
        most[i % 4] = fmaxf(most[i % 4], scores[i]);
#pragma unroll
    for (int row = 0; row < 2; row++) {
        float largest = fmaxf(most[2 * row], most[2 * row + 1]) * SCALE;
        largest = fmaxf(largest, __shfl_xor_sync(0xffffffff, largest, 1));
        largest = fmaxf(largest, __shfl_xor_sync(0xffffffff, largest, 2));
        largest = fmaxf(largest, softmax.largest[row]);
        softmax.correction[row] = power_of_two(softmax.largest[row] - largest);
        softmax.largest[row] = largest;
        softmax.total[row] *= softmax.correction[row];
    }
#pragma unroll
    for (int i = 0; i < COUNT; i++) {
        scores[i] = power_of_two(fmaf(scores[i], SCALE, -softmax.largest[row_of_value(i)]));
        softmax.total[row_of_value(i)] += scores[i];
    }
}

__device__ __forceinline__ void correct(float (&sums)[D / 2], const RunningSoftmax &softmax) {
#pragma unroll
    for (int i = 0; i < D / 2; i++)
        sums[i] *= softmax.correction[row_of_value(i)];
}

// A lane's weights lie just where the next product wants its fragments of A. So they only need rounding to
// FP16, and never pass through memory.
template <int COUNT>
__device__ __forceinline__ void round_weights(unsigned (&fragments)[COUNT / 8][4],
                                              const float (&weights)[COUNT]) {
#pragma unroll
    for (int i = 0; i < COUNT / 2; i++) {
        half2 pair = __floats2half2_rn(weights[2 * i], weights[2 * i + 1]);
        fragments[i / 4][i % 4] = *(unsigned *)&pair;
    }
}

// `out` is the head's, with rows `pitch` apart. The warp's queries start at `first_query`.
__device__ __forceinline__ void store_output(half *out, int pitch, int first_query, int n,
                                             const float (&sums)[D / 2], const RunningSoftmax &softmax) {
#pragma unroll
    for (int row = 0; row < 2; row++) {
        float total = softmax.total[row];
        total += __shfl_xor_sync(0xffffffff, total, 1);
        total += __shfl_xor_sync(0xffffffff, total, 2);
        float share = __fdividef(1, total);
        int query = first_query + threadIdx.x % 32 / 4 + 8 * row;
#pragma unroll
        for (int i = 2 * row; i < D / 2; i += 4)
            if (query < n)
                *(half2 *)&out[query * pitch + column_of_value(i)] =
                    __floats2half2_rn(sums[i] * share, sums[i + 1] * share);
    }
}

// The rest is the two products with mma.sync. In shared memory, spare columns spread the rows over the banks.
typedef half PaddedRow[D + 8];

__device__ __forceinline__ void load_queries(unsigned (&queries)[D / 16][4], const PaddedRow *rows) {
#pragma unroll
    for (int d = 0; d < D; d += 16)
        load_fragment(queries[d / 16], &rows[threadIdx.x % 16][d + threadIdx.x % 32 / 16 * 8]);
}

// K's rows are the columns of Kᵀ, which is how mma wants them.
template <int COUNT>
__device__ __forceinline__ void add_scores(float (&scores)[COUNT], const unsigned (&queries)[D / 16][4],
                                           const PaddedRow *keys) {
    int lane = threadIdx.x % 32;
#pragma unroll
    for (int d = 0; d < D; d += 16)
#pragma unroll
        for (int key = 0; key < 2 * COUNT; key += 16) {
            unsigned b[4];
            load_fragment(b, &keys[key + lane / 16 * 8 + lane % 8][d + lane / 8 % 2 * 8]);
            mma_f16(&scores[key / 2], queries[d / 16], &b[0]);
            mma_f16(&scores[key / 2 + 4], queries[d / 16], &b[2]);
        }
}

template <int PIECES>
__device__ __forceinline__ void add_values(float (&sums)[D / 2], const unsigned (&weights)[PIECES][4],
                                           const PaddedRow *values) {
    int lane = threadIdx.x % 32;
#pragma unroll
    for (int piece = 0; piece < PIECES; piece++)
#pragma unroll
        for (int d = 0; d < D; d += 16) {
            unsigned b[4];
            load_fragment_turned(b, &values[16 * piece + lane % 16][d + lane / 16 * 8]);
            mma_f16(&sums[d / 2], weights[piece], &b[0]);
            mma_f16(&sums[d / 2 + 4], weights[piece], &b[2]);
        }
}
