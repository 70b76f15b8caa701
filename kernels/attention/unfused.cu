// petalscope rung
// place:   10
// label:   unfused
// summary: three kernels, with the n×n scores in between
// why:     Each query scores every key. Those n × n scores go out to memory, and softmax passes
//          over them again and again.
// scores:  stored
// counter: dram_bytes stall_memory
// picture: passes

#include "kernels/attention/parts/rows.cuh"

// Softmax turns a query's scores into weights that add up to 1. exp overflows a float above 88,
// so the largest score is taken off first. That changes no weight, but it costs a pass.
__global__ void softmax(float *scores, int n) {
    if (!has_own_query(n))
        return;
    float *own = &scores[place_of_score(0, n)];
    float largest = -INFINITY;
#pragma unroll 16
    for (int key = 0; key < n; key++)
        largest = fmaxf(largest, own[key * n]);
    float total = 0;
#pragma unroll 16
    for (int key = 0; key < n; key++)
        total += __expf(own[key * n] - largest);
    for (int first = 0; first < n; first += TILE) {
        float score[TILE];
        load_scores(score, scores, first, n);
#pragma unroll
        for (int j = 0; j < TILE; j++)
            if (first + j < n)
                own[(first + j) * n] = __expf(score[j] - largest) * (1 / total);
    }
}

// The output is the sum of the values, each times its weight.
__global__ void weigh_values(const float *weights, const half *v, half *out, int n) {
    __shared__ float values[TILE][D];
    float sum[D] = {};
    for (int first = 0; first < n; first += TILE) {
        float weight[TILE];
        load_scores(weight, weights, first, n);
        load_tile(values, v, first, n);
        __syncthreads();
#pragma unroll
        for (int j = 0; j < TILE; j++)
            if (first + j < n)
                add_value(sum, weight[j], values[j]);
        __syncthreads();
    }
    store_output(out, sum, n);
}

// Q × Kᵀ: a score for every query and every key, written out to global memory.
__global__ void write_scores(const half *q, const half *k, float *scores, int n) {
    __shared__ float keys[TILE][D];
    float query[D];
    load_query(query, q, n);
    for (int first = 0; first < n; first += TILE) {
        load_tile(keys, k, first, n);
        __syncthreads();
        for (int j = 0; j < TILE && first + j < n; j++)
            if (has_own_query(n))
                scores[place_of_score(first + j, n)] = dot(query, keys[j]);
        __syncthreads();
    }
}

// The scores of all the heads would not fit, so it takes as many heads at once as do.
void attend(const half *q, const half *k, const half *v, half *out, float *scores, int n,
            int heads, int heads_at_once, cudaStream_t stream) {
    for (int head = 0; head < heads; head += heads_at_once) {
        dim3 blocks = blocks_for_queries(n, min(heads_at_once, heads - head));
        size_t at = (size_t)head * n * D;
        write_scores<<<blocks, THREADS, 0, stream>>>(q + at, k + at, scores, n);
        softmax<<<blocks, THREADS, 0, stream>>>(scores, n);
        weigh_values<<<blocks, THREADS, 0, stream>>>(scores, v + at, out + at, n);
    }
}
