// The rung `half`, for a GPU that has no wgmma. There is no TMA either, so every thread helps to copy.
#pragma once

#include "kernels/matmul/parts/write_sums.cuh"
#include "kernels/tensor_cores/hopper.cuh"
#include "kernels/tensor_cores/host.cuh"
#include "kernels/tensor_cores/mma_sync.cuh"

namespace with_mma_sync {

// A block writes TILE × TILE entries of C, and takes K columns of A at a time. Its four warps lie 2 by 2.
const int THREADS = 128;
const int TILE = 128;
const int WARP_TILE = TILE / 2;
const int K = 32;
const int STAGES = 3;

// The spare columns spread the rows over the banks.
struct Stage {
    half a[TILE][K + 8];
    half b[K][TILE + 8];
};

// Past the last step it commits an empty batch, so that the count of batches stays right.
__device__ __forceinline__ void request_stage(Stage *stages, int step, const half *a, const half *b, int n) {
    if (step * K < n) {
        request_tile<THREADS, K>(stages[step % STAGES].a, a + step * K, n);
        request_tile<THREADS, TILE>(stages[step % STAGES].b, b + step * K * n, n);
    }
    __pipeline_commit();
}

// Each load brings the fragments of 16 × 16 values.
__device__ __forceinline__ void add_products(float sums[][WARP_TILE / 2], const Stage &stage, int top,
                                             int left) {
    int row = threadIdx.x % 16;
    int column = threadIdx.x % 32 / 16 * 8;
#pragma unroll
    for (int k = 0; k < K; k += 16) {
        unsigned a[WARP_TILE / 16][4], b[4];
#pragma unroll
        for (int i = 0; i < WARP_TILE / 16; i++)
            load_fragment(a[i], &stage.a[top + 16 * i + row][k + column]);
#pragma unroll
        for (int j = 0; j < WARP_TILE / 16; j++) {
            load_fragment_turned(b, &stage.b[k + row][left + 16 * j + column]);
#pragma unroll
            for (int i = 0; i < WARP_TILE / 16; i++) {
                mma_f16(&sums[i][8 * j], a[i], &b[0]);
                mma_f16(&sums[i][8 * j + 4], a[i], &b[2]);
            }
        }
    }
}

static __global__ void __launch_bounds__(THREADS, 2)
    multiply_half(const half *a, const half *b, float *c, int n) {
    if (!COMPILED_FOR_MMA)
        return;
    Stage *stages = shared_memory_as<Stage[STAGES]>();
    int top = threadIdx.x / 64 * WARP_TILE;
    int left = threadIdx.x / 32 % 2 * WARP_TILE;
    a += blockIdx.y * TILE * n;
    b += blockIdx.x * TILE;
    float sums[WARP_TILE / 16][WARP_TILE / 2] = {};
    for (int step = 0; step < STAGES - 1; step++)
        request_stage(stages, step, a, b, n);
    for (int step = 0; step < n / K; step++) {
        __pipeline_wait_prior(STAGES - 2);
        __syncthreads(); // this stage is whole, and all have finished with the one before
        request_stage(stages, step + STAGES - 1, a, b, n);
        add_products(sums, stages[step % STAGES], top, left);
    }
    c += (blockIdx.y * TILE + top) * n + blockIdx.x * TILE + left;
#pragma unroll
    for (int i = 0; i < WARP_TILE / 16; i++)
        write_sums(&c[16 * i * n], n, sums[i]);
}

static void multiply(const half *a, const half *b, float *c, int n, cudaStream_t stream) {
    launch_kernel(multiply_half, {dim3(n / TILE, n / TILE), THREADS, STAGES * sizeof(Stage), stream}, a, b, c,
                  n);
}

} // namespace with_mma_sync
