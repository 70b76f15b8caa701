// The rung `tuned`, for a GPU that has no wgmma. Each warp takes 16 queries through both products.
#pragma once

#include "kernels/tensor_cores/attention_steps.cuh"
#include "kernels/tensor_cores/mma_sync.cuh"

namespace with_mma_sync {

const int THREADS = 128;
const int TILE = 64; // a block's queries, and the keys of a step

static __global__ void __launch_bounds__(THREADS, 4)
    attend_tuned(const half *q, const half *k, const half *v, half *out, int n) {
    if (!COMPILED_FOR_MMA)
        return;
    __shared__ __align__(16) PaddedRow query_tile[TILE], keys[2][TILE], values[2][TILE];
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
    load_queries(queries, &query_tile[warp_top]);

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
    store_output(&out[head], D, top + warp_top, n, sums, softmax);
}

static void attend(const half *q, const half *k, const half *v, half *out, int n, int heads,
                   cudaStream_t stream) {
    attend_tuned<<<dim3((n + TILE - 1) / TILE, heads), THREADS, 0, stream>>>(q, k, v, out, n);
}

} // namespace with_mma_sync
