// The rung `tuned`, for a GPU that has no wgmma. Each warp takes 16 queries through both products.
#pragma once

#include "kernels/attention/parts/fragments.cuh"
#include "kernels/tensor_cores/mma_sync.cuh"

namespace with_mma_sync {

const int THREADS = 128;
const int TILE = 64; // a block's queries, and the keys of a step

// The spare columns spread the rows over the banks.
typedef half PaddedTile[TILE][D + 8];

// K's rows are the columns of Kᵀ, which is how mma wants them.
__device__ __forceinline__ void add_scores(float (&scores)[TILE / 2], const unsigned (&queries)[D / 16][4],
                                           const PaddedTile &keys) {
    int lane = threadIdx.x % 32;
#pragma unroll
    for (int d = 0; d < D; d += 16)
#pragma unroll
        for (int key = 0; key < TILE; key += 16) {
            unsigned b[4];
            load_fragment(b, &keys[key + lane / 16 * 8 + lane % 8][d + lane / 8 % 2 * 8]);
            mma_f16(&scores[key / 2], queries[d / 16], &b[0]);
            mma_f16(&scores[key / 2 + 4], queries[d / 16], &b[2]);
        }
}

__device__ __forceinline__ void add_values(float (&sums)[D / 2], const unsigned (&weights)[TILE / 16][4],
                                           const PaddedTile &values) {
    int lane = threadIdx.x % 32;
#pragma unroll
    for (int key = 0; key < TILE; key += 16)
#pragma unroll
        for (int d = 0; d < D; d += 16) {
            unsigned b[4];
            load_fragment_turned(b, &values[key + lane % 16][d + lane / 16 * 8]);
            mma_f16(&sums[d / 2], weights[key / 16], &b[0]);
            mma_f16(&sums[d / 2 + 4], weights[key / 16], &b[2]);
        }
}

static __global__ void __launch_bounds__(THREADS, 4)
    attend_tuned(const half *q, const half *k, const half *v, half *out, int n) {
    if (!COMPILED_FOR_MMA)
        return;
    __shared__ __align__(16) PaddedTile query_tile, keys[2], values[2];
    size_t head = (size_t)blockIdx.y * n * D;
    int top = blockIdx.x * TILE;
    int warp_top = threadIdx.x / 32 * 16;
    request_tile<THREADS, D>(query_tile, &q[head + top * D], D, n - top);
    request_tile<THREADS, D>(keys[0], &k[head], D, n);
    request_tile<THREADS, D>(values[0], &v[head], D, n);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    unsigned queries[D / 16][4];
#pragma unroll
    for (int d = 0; d < D; d += 16)
        load_fragment(queries[d / 16],
                      &query_tile[warp_top + threadIdx.x % 16][d + threadIdx.x % 32 / 16 * 8]);

    // The next keys and values arrive while these are in use.
    RunningSoftmax softmax;
    float sums[D / 2] = {};
    for (int first = 0, side = 0; first < n; first += TILE, side ^= 1) {
        int next = first + TILE;
        if (next < n) {
            request_tile<THREADS, D>(keys[side ^ 1], &k[head + next * D], D, n - next);
            request_tile<THREADS, D>(values[side ^ 1], &v[head + next * D], D, n - next);
            __pipeline_commit();
        }
        float scores[TILE / 2] = {};
        unsigned weights[TILE / 16][4];
        add_scores(scores, queries, keys[side]);
        weigh(scores, n - first, softmax);
        correct(sums, softmax);
        round_weights(weights, scores);
        add_values(sums, weights, values[side]);
        __pipeline_wait_prior(0);
        __syncthreads();
    }
    store_output(&out[head], top + warp_top, n, sums, softmax);
}

static void attend(const half *q, const half *k, const half *v, half *out, int n, int heads,
                   cudaStream_t stream) {
    attend_tuned<<<dim3((n + TILE - 1) / TILE, heads), THREADS, 0, stream>>>(q, k, v, out, n);
}

} // namespace with_mma_sync
