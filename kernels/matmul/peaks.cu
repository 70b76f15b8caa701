// The roofline's ceilings: kernels that do one thing and nothing else.
#include "kernels/matmul/gemm.cuh"

enum { ROUNDS = 2048, CHAINS = 8, THREADS = 256, CACHED_FLOATS = 2048 };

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

__global__ void only_tensor(float seed) {
    float chain[CHAINS][4], total = 0, x = seed * (float)(1 + threadIdx.x % 7);
    UNROLL for (int i = 0; i < 4 * CHAINS; i++) chain[i / 4][i % 4] = x + (float)i;
    for (int round = 0; round < ROUNDS / 8; round++)
        UNROLL for (int i = 0; i < CHAINS; i++) mma(chain[i], {x, seed, x, seed}, {seed, x});
    UNROLL for (int i = 0; i < 4 * CHAINS; i++) total += chain[i / 4][i % 4];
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

bool time_peak(void *handle, Peak peak, double *ms, double *amount, Error *error) {
    Resources *resources = (Resources *)handle;
    int blocks = 4 * resources->resident_threads / THREADS;
    const double each_thread[PEAKS] = {2.0 * ROUNDS * CHAINS, 2.0 * 16 * 8 * 8 / 32 * ROUNDS / 8 * CHAINS,
                                       16.0 * ROUNDS / 4};
    *amount = each_thread[peak] * blocks * THREADS;
    if (!stopwatch_start(resources, error))
        return false;
    if (peak == PEAK_L1)
        only_load<<<blocks, THREADS, 0, resources->stream>>>(CACHED_FLOATS / 4 - 1);
    else
        (peak == PEAK_FP32 ? only_multiply_add
                           : only_tensor)<<<blocks, THREADS, 0, resources->stream>>>(0.71f);
    return stopwatch_stop(resources, ms, error);
}
