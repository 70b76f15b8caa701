// The rung `tensor`, for a GPU that has no wgmma. Each warp splits the values that it is about to multiply.
#pragma once

#include "kernels/matmul/parts/split.cuh"
#include "kernels/tensor_cores/mma_sync.cuh"

namespace with_mma_sync {

// A block of four warps writes TILE × TILE entries of C, and takes K columns of A at a time.
const int THREADS = 128;
const int K = 16;

// Each step starts from zero, and the ordinary cores keep the running sum, as in tensor.cu.
__device__ __forceinline__ void add_product(float sum[4], const Split<4> &a, const Split<2> &b) {
    float step[4] = {};
    mma_tf32(step, a.small, b.big);
    mma_tf32(step, a.big, b.small);
    mma_tf32(step, a.big, b.big);
#pragma unroll
    for (int i = 0; i < 4; i++)
        sum[i] += step[i];
}

// A lane holds rows `row` and `row` + 8 of a piece of A, at columns k and k + 4.
__device__ __forceinline__ Split<4> piece_of_a(const float tile[][K + 4], int row, int k) {
    Split<4> piece;
    piece.set(0, tile[row][k]);
    piece.set(1, tile[row + 8][k]);
    piece.set(2, tile[row][k + 4]);
    piece.set(3, tile[row + 8][k + 4]);
    return piece;
}

// The warps lie 2 by 2, and each has DOWN × ACROSS pieces of 16 × 8 sums. Where a lane's values
// lie in a piece is fixed by the hardware: it goes by the lane's group of four, and its place
// in that group.
template <int TILE, int BLOCKS_AT_ONCE>
__global__ void __launch_bounds__(THREADS, BLOCKS_AT_ONCE)
    multiply_split(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c, int n) {
    if (!COMPILED_FOR_MMA)
        return;
    const int DOWN = TILE / 2 / 16;
    const int ACROSS = TILE / 2 / 8;
    __shared__ __align__(16) float a_tiles[2][TILE][K + 4]; // padded against bank conflicts
    __shared__ __align__(16) float b_tiles[2][K][TILE + 8];
    int t = threadIdx.x;
    int group = t % 32 / 4;
    int place = t % 4;
    int top = t / 32 / 2 * 16 * DOWN + group;
    int left = t / 32 % 2 * 8 * ACROSS;
    a += blockIdx.y * TILE * n;
    b += blockIdx.x * TILE;
    float sum[DOWN][ACROSS][4] = {};

    // The next pair of tiles arrives while this one is multiplied.
    request_tile<THREADS, K>(a_tiles[0], a, n);
    request_tile<THREADS, TILE>(b_tiles[0], b, n);
    __pipeline_commit();
    for (int at = 0, side = 0; at < n; at += K, side ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads();
        if (at + K < n) {
            request_tile<THREADS, K>(a_tiles[side ^ 1], a + at + K, n);
            request_tile<THREADS, TILE>(b_tiles[side ^ 1], b + (at + K) * n, n);
            __pipeline_commit();
        }
        // With large tiles, unrolling would need more registers than a thread has.
#pragma unroll TILE == 128 ? 1 : K / 8
        for (int piece = 0; piece < K / 8; piece++) {
            int k = place + 8 * piece;
            Split<2> of_b[ACROSS];
#pragma unroll
            for (int j = 0; j < ACROSS; j++) {
                of_b[j].set(0, b_tiles[side][k][left + 8 * j + group]);
                of_b[j].set(1, b_tiles[side][k + 4][left + 8 * j + group]);
            }
#pragma unroll
            for (int i = 0; i < DOWN; i++) {
                Split<4> of_a = piece_of_a(a_tiles[side], top + 16 * i, k);
#pragma unroll
                for (int j = 0; j < ACROSS; j++)
                    add_product(sum[i][j], of_a, of_b[j]);
            }
        }
    }

    // Of each piece, a lane has two neighbouring sums in one row, and two more 8 rows below.
    c += (blockIdx.y * TILE + top) * n + blockIdx.x * TILE + left + 2 * place;
#pragma unroll
    for (int i = 0; i < 2 * DOWN; i++)
#pragma unroll
        for (int j = 0; j < ACROSS; j++) {
            const float *pair = &sum[i / 2][j][i % 2 * 2];
            *(float2 *)&c[8 * i * n + 8 * j] = make_float2(pair[0], pair[1]);
        }
}

static void multiply(const float *a, const float *b, float *c, int n, bool large_tiles, cudaStream_t stream) {
    if (large_tiles)
        multiply_split<128, 2><<<dim3(n / 128, n / 128), THREADS, 0, stream>>>(a, b, c, n);
    else
        multiply_split<64, 4><<<dim3(n / 64, n / 64), THREADS, 0, stream>>>(a, b, c, n);
}

} // namespace with_mma_sync
