// petalscope rung
// place:   20
// label:   online-softmax
// summary: one pass over the scores, with a running maximum
// why:     It keeps the largest score so far, and corrects its sums when a larger one comes. So
//          each score is read once.
// change:  Reading the scores only once
// scores:  stored
// counter: dram_bytes stall_memory
// picture: running maximum

#include "kernels/attention/parts/rows.cuh"

// One pass is enough if we take off the largest score so far. When a larger one turns up, all
// that has been summed is too large by the same factor, and one multiplication corrects it.
__device__ void add_tile(float &largest, float &total, float (&sum)[D],
                         const float (&score)[TILE], const float (&values)[TILE][D]) {
    float before = largest;
#pragma unroll
    for (int j = 0; j < TILE; j++)
        largest = fmaxf(largest, score[j]);
    float correction = __expf(before - largest);
    total *= correction;
    scale(sum, correction);
#pragma unroll
    for (int j = 0; j < TILE; j++) {
        float weight = __expf(score[j] - largest);
        total += weight;
        add_value(sum, weight, values[j]);
    }
}

// The division by the total waits until the end, when the total is known.
__global__ void weigh_values(const float *scores, const half *v, half *out, int n) {
    __shared__ float values[TILE][D];
    float largest = -INFINITY;
    float total = 0;
    float sum[D] = {};
    for (int first = 0; first < n; first += TILE) {
        float score[TILE];
        load_scores(score, scores, first, n);
        load_tile(values, v, first, n);
        __syncthreads();
        add_tile(largest, total, sum, score, values);
        __syncthreads();
    }
    scale(sum, 1 / total);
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
        weigh_values<<<blocks, THREADS, 0, stream>>>(scores, v + at, out + at, n);
    }
}
