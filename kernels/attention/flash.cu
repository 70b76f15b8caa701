// petalscope rung
// place:   30
// label:   flash
// summary: the scores never leave the registers
// why:     One pass needs each score only once. So it is worked out where it is used, and the
//          n × n matrix is never stored.
// change:  Never storing the scores
// counter: dram_bytes fma_share
// picture: never stored

#include "kernels/attention/parts/rows.cuh"

__device__ void add_tile(float &largest, float &total, float (&sum)[D],
                         const float (&score)[TILE], const float (&values)[TILE][D]);

// Where online-softmax loads a tile's scores, this works them out. They live in registers.
__global__ void flash(const half *q, const half *k, const half *v, half *out, int n) {
    __shared__ float keys[TILE][D];
    __shared__ float values[TILE][D];
    float query[D];
    load_query(query, q, n);
    float largest = -INFINITY;
    float total = 0;
    float sum[D] = {};
    for (int first = 0; first < n; first += TILE) {
        float score[TILE];
        load_tile(keys, k, first, n);
        load_tile(values, v, first, n);
        __syncthreads();
#pragma unroll
        for (int j = 0; j < TILE; j++) // a key past the end scores -∞, so its weight is 0
            score[j] = dot(query, keys[j]) - (first + j < n ? 0 : INFINITY);
        add_tile(largest, total, sum, score, values);
        __syncthreads();
    }
    scale(sum, 1 / total);
    store_output(out, sum, n);
}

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

// One launch does all the heads, and needs no memory but its inputs and its output.
void attend(const half *q, const half *k, const half *v, half *out, int n, int heads,
            cudaStream_t stream) {
    flash<<<blocks_for_queries(n, heads), THREADS, 0, stream>>>(q, k, v, out, n);
}
