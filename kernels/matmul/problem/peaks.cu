#include "kernels/matmul/problem/on_gpu.cuh"
#include "kernels/matmul/problem/peaks.h"
#include "kernels/tensor_cores/mma_sync.cuh"
#include "kernels/tensor_cores/wgmma.cuh"

enum { ROUNDS = 2048, TENSOR_ROUNDS = 512, CHAINS = 8, THREADS = 256, CACHED_FLOATS = 2048 };

__device__ float4 cached[CACHED_FLOATS / 4];

// The tests at their ends are never true, but the compiler cannot know, so it keeps the work.
__global__ void only_multiply_add(float seed) {
    float chain[CHAINS], total = 0;
    UNROLL for (int i = 0; i < CHAINS; i++) chain[i] = seed * (float)(threadIdx.x + i);
#pragma unroll 64
    for (int round = 0; round < ROUNDS; round++)
        UNROLL for (int i = 0; i < CHAINS; i++) chain[i] = chain[i] * seed + 0.37f;
    UNROLL for (int i = 0; i < CHAINS; i++) total += chain[i];
    if (total < 0)
        cached[0].x = total;
}

// An instruction makes 16 × 8 × 8 products in TF32, and twice as many in FP16.
template <bool HALVES> __global__ void only_mma_sync(float seed) {
    if (!COMPILED_FOR_MMA)
        return;
    float chain[CHAINS][4], total = 0, x = seed * (float)(1 + threadIdx.x % 7);
    const unsigned bits[4] = {__float_as_uint(x), __float_as_uint(seed), __float_as_uint(x),
                              __float_as_uint(seed)};
    UNROLL for (int i = 0; i < 4 * CHAINS; i++) chain[i / 4][i % 4] = x + (float)i;
    for (int round = 0; round < TENSOR_ROUNDS; round++)
        UNROLL for (int i = 0; i < CHAINS; i++)(HALVES ? mma_f16 : mma_tf32)(chain[i], bits, bits + 1);
    UNROLL for (int i = 0; i < 4 * CHAINS; i++) total += chain[i / 4][i % 4];
    if (total < 0)
        cached[0].x = total;
}

// On Hopper mma.sync falls well short of the tensor cores' limit. A wgmma with 64 columns does the work of
// CHAINS of them. Its B is all zeros, which draws the least power, so the clock stays at its highest.
template <bool HALVES> __global__ void only_wgmma(float seed) {
    if (!COMPILED_FOR_HOPPER)
        return;
    Tile<float, 64> &b = shared_memory_as<Tile<float, 64>>();
    for (int i = (int)threadIdx.x; i < 64 * b.COLUMNS; i += THREADS)
        b.values[i / b.COLUMNS][i % b.COLUMNS] = 0;
    asm volatile("fence.proxy.async;" ::: "memory"); // so that wgmma sees these stores
    __syncthreads();
    float sums[4 * CHAINS] = {}, total = 0;
    const unsigned a[4] = {__float_as_uint(seed), 0, 0, 0};
    for (int round = 0; round < TENSOR_ROUNDS; round += 8) {
        wgmma_begin();
        UNROLL for (int i = 0; i < 8; i++) {
            if (HALVES)
                wgmma_f16(sums, a, piece_at(b, 0, 0));
            else
                wgmma_tf32(sums, a, piece_at(b, 0, 0), true);
        }
        wgmma_commit();
        wgmma_wait<0>();
    }
    pin(sums);
    UNROLL for (int i = 0; i < 4 * CHAINS; i++) total += sums[i];
    if (total < 0)
        cached[0].x = total;
}

__global__ void only_load(unsigned mask) {
    float total = 0;
#pragma unroll 8
    for (unsigned round = 0; round < ROUNDS / 4; round++) {
        float4 four = __ldca(&cached[(threadIdx.x + 32 * round) & mask]);
        total += four.x + four.y + four.z + four.w;
    }
    if (total < 0)
        cached[0].x = total;
}

static int block_count(const void *buffers) {
    return 4 * ((const Resources *)buffers)->resident_threads / THREADS;
}

double peak_amount(const void *buffers, Peak peak) {
    const double tf32 = 2.0 * 16 * 8 * 8 / 32 * TENSOR_ROUNDS * CHAINS;
    const double each_thread[PEAKS] = {2.0 * ROUNDS * CHAINS, tf32, 2 * tf32, 16.0 * ROUNDS / 4};
    return each_thread[peak] * block_count(buffers) * THREADS;
}

static bool run_fp32(void *buffers, const Run *, Error *) {
    only_multiply_add<<<block_count(buffers), THREADS, 0, ((Resources *)buffers)->stream>>>(0.71f);
    return true;
}

template <bool HALVES> static bool run_tensor(void *buffers, const Run *, Error *) {
    const GpuMatrices *m = (const GpuMatrices *)buffers;
    if (m->tensor_cores.has_wgmma)
        only_wgmma<HALVES><<<block_count(m), THREADS, sizeof(Tile<float, 64>), m->resources.stream>>>(0.71f);
    else
        only_mma_sync<HALVES><<<block_count(m), THREADS, 0, m->resources.stream>>>(0.71f);
    return true;
}

static bool run_l1(void *buffers, const Run *, Error *) {
    only_load<<<block_count(buffers), THREADS, 0, ((Resources *)buffers)->stream>>>(CACHED_FLOATS / 4 - 1);
    return true;
}

const Problem peak_problems[PEAKS] = {{.timing = TIMED_KERNELS, .run = run_fp32},
                                      {.timing = TIMED_KERNELS, .run = run_tensor<false>},
                                      {.timing = TIMED_KERNELS, .run = run_tensor<true>},
                                      {.timing = TIMED_KERNELS, .run = run_l1}};
