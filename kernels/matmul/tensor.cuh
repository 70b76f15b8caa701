// FP32 accuracy from tensor cores. A float is its TF32 part plus a remainder, and three products of those
// parts give all but the last bits.
#pragma once

#include <cuda_pipeline.h>

#include "kernels/matmul/gemm.cuh"
#include "kernels/trace/step.cuh"

template <int COUNT> struct Split {
    float big[COUNT], small[COUNT];

    __device__ __forceinline__ void set(int i, float value) {
        big[i] = __uint_as_float(__float_as_uint(value) & 0xffffe000);
        small[i] = value - big[i];
    }
};

// A tensor core rounds its sum towards zero, which adds up over thousands of steps. So each step starts from
// nought, and the ordinary cores keep the running sum.
__device__ __forceinline__ void add_product(float (&sum)[4], const Split<4> &a, const Split<2> &b) {
    float step[4] = {};
    mma(step, a.small, b.big);
    mma(step, a.big, b.small);
    mma(step, a.big, b.big);
    UNROLL for (int i = 0; i < 4; i++) sum[i] += step[i];
}

// A block writes M × N of C, and a warp DOWN × ACROSS tiles of 16 × 8.
template <int M, int N, int DOWN, int ACROSS, int RESIDENT>
__global__ void __launch_bounds__(M *N / (4 * DOWN * ACROSS), RESIDENT)
    multiply_tensor(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c, int n,
                    unsigned *order) {
    enum { K = 16, THREADS = M * N / (4 * DOWN * ACROSS), WARPS_ACROSS = N / (8 * ACROSS) };
    __shared__ __align__(16) float a_tiles[2][M][K + 4],
        b_tiles[2][K][N + 8]; // padded against bank conflicts
    int t = threadIdx.x, group = t % 32 / 4, member = t % 4;
    int top = t / 32 / WARPS_ACROSS * 16 * DOWN + group, left = t / 32 % WARPS_ACROSS * 8 * ACROSS;
    a += blockIdx.y * M * n;
    b += blockIdx.x * N;
    auto request = [&](int side, int at) {
        UNROLL for (int i = t, r = 0; r < M * K / 4 / THREADS; r++, i += THREADS) __pipeline_memcpy_async(
            &a_tiles[side][i / (K / 4)][i % (K / 4) * 4], &a[i / (K / 4) * n + at + i % (K / 4) * 4], 16);
        UNROLL for (int i = t, r = 0; r < N * K / 4 / THREADS; r++, i += THREADS) __pipeline_memcpy_async(
            &b_tiles[side][i / (N / 4)][i % (N / 4) * 4], &b[(at + i / (N / 4)) * n + i % (N / 4) * 4], 16);
        __pipeline_commit();
    };
    float sum[DOWN][ACROSS][4] = {};
    request(0, 0);
    for (int at = 0, side = 0; at < n; at += K, side ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads();
        if (at + K < n)
            request(side ^ 1, at + K);
        UNROLL for (int k = member, half = 0; half < K / 8; half++, k += 8) {
            Split<2> of_b[ACROSS];
            UNROLL for (int j = 0; j < 2 * ACROSS; j++) of_b[j / 2].set(
                j % 2, b_tiles[side][k + j % 2 * 4][left + j / 2 * 8 + group]);
            UNROLL for (int i = 0; i < DOWN; i++) {
                Split<4> of_a;
                UNROLL for (int r = 0; r < 4; r++)
                    of_a.set(r, a_tiles[side][top + 16 * i + r % 2 * 8][k + r / 2 * 4]);
                UNROLL for (int j = 0; j < ACROSS; j++) add_product(sum[i][j], of_a, of_b[j]);
            }
        }
    }
    c += (blockIdx.y * M + top) * n + blockIdx.x * N + left + 2 * member;
    UNROLL for (int i = 0; i < 2 * DOWN; i++) UNROLL for (int j = 0; j < ACROSS; j++) *
        (float2 *)&c[8 * i * n + 8 * j] = make_float2(sum[i / 2][j][i % 2 * 2], sum[i / 2][j][i % 2 * 2 + 1]);
    note_finish(order);
}

template <int M, int N, int DOWN, int ACROSS, int RESIDENT> dim3 launch_tensor_tiling(GemmCall call) {
    note_launch("multiply_tensor", (const void *)multiply_tensor<M, N, DOWN, ACROSS, RESIDENT>,
                M * N / (4 * DOWN * ACROSS));
    multiply_tensor<M, N, DOWN, ACROSS, RESIDENT>
        <<<dim3(call.n / N, call.n / M), M * N / (4 * DOWN * ACROSS), 0, call.stream>>>(
            call.a, call.b, call.c, call.n, call.order);
    return dim3(N, M);
}
