// What the three textbook rungs share. Q, K, V and the output are [head][n][D] in FP16, and all arithmetic is
// in floats. A thread takes one query, and its block takes the keys and the values TILE at a time.
#pragma once

#include <cuda_fp16.h>

const int D = 64;
const float SCALE = 0.125f; // 1 / √D
const int THREADS = 128;
const int TILE = 16;

// A thread past the end takes the last query again. It helps to load the tiles, and writes nothing.
__device__ __forceinline__ int own_query(int n) {
    return min((int)(blockIdx.x * THREADS + threadIdx.x), n - 1);
}

__device__ __forceinline__ bool has_own_query(int n) {
    return (int)(blockIdx.x * THREADS + threadIdx.x) < n;
}

// Where that row of the block's head starts.
__device__ __forceinline__ size_t start_of_row(int row, int n) {
    return ((size_t)blockIdx.y * n + row) * D;
}

// The scores are stored as [head][key][query], so that neighbouring threads use neighbouring floats.
__device__ __forceinline__ size_t place_of_score(int key, int n) {
    return ((size_t)blockIdx.y * n + key) * n + own_query(n);
}

__device__ __forceinline__ void load_query(float (&query)[D], const half *q, int n) {
    const half *row = &q[start_of_row(own_query(n), n)];
#pragma unroll
    for (int d = 0; d < D; d++)
        query[d] = __half2float(row[d]) * SCALE;
}

// The block loads TILE rows from `first` on. Those past the end are zeros.
__device__ __forceinline__ void load_tile(float (&tile)[TILE][D], const half *matrix, int first, int n) {
    const half *corner = &matrix[start_of_row(first, n)];
#pragma unroll
    for (int round = 0; round < TILE * D / THREADS; round++) {
        int i = round * THREADS + threadIdx.x;
        tile[i / D][i % D] = first + i / D < n ? __half2float(corner[i]) : 0;
    }
}

// All of a tile's loads are on their way before the first is used. A key past the end scores -∞, so its
// weight is 0.
__device__ __forceinline__ void load_scores(float (&score)[TILE], const float *scores, int first, int n) {
#pragma unroll
    for (int j = 0; j < TILE; j++)
        score[j] = first + j < n ? scores[place_of_score(first + j, n)] : -INFINITY;
}

__device__ __forceinline__ float dot(const float (&query)[D], const float (&key)[D]) {
    float score = 0;
#pragma unroll
    for (int d = 0; d < D; d++)
        score += query[d] * key[d];
    return score;
}

__device__ __forceinline__ void add_value(float (&sum)[D], float weight, const float (&value)[D]) {
#pragma unroll
    for (int d = 0; d < D; d++)
        sum[d] += weight * value[d];
}

__device__ __forceinline__ void scale(float (&sum)[D], float factor) {
#pragma unroll
    for (int d = 0; d < D; d++)
        sum[d] *= factor;
}

__device__ __forceinline__ void store_output(half *out, const float (&sum)[D], int n) {
    if (!has_own_query(n))
        return;
    half2 *row = (half2 *)&out[start_of_row(own_query(n), n)];
#pragma unroll
    for (int d = 0; d < D; d += 2)
        row[d / 2] = __floats2half2_rn(sum[d], sum[d + 1]);
}

static inline dim3 blocks_for_queries(int n, int heads) {
    return dim3((n + THREADS - 1) / THREADS, heads);
}
