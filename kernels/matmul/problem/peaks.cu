#include "kernels/device/resources.cuh"
#include "kernels/matmul/problem/peaks.h"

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

// d += a × b on a tensor core, for a 16×8 and an 8×8 tile that a warp holds. Inputs are cut to TF32.
static __device__ __forceinline__ void mma(float (&d)[4], const float (&a)[4], const float (&b)[2]) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(__float_as_uint(a[0])), "r"(__float_as_uint(a[1])), "r"(__float_as_uint(a[2])),
          "r"(__float_as_uint(a[3])), "r"(__float_as_uint(b[0])), "r"(__float_as_uint(b[1])));
#else
    d[0] = a[0] * b[0] * NAN; // never run: older GPUs have no TF32
#endif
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

static int block_count(const void *buffers) {
    return 4 * ((const Resources *)buffers)->resident_threads / THREADS;
}

double peak_amount(const void *buffers, Peak peak) {
    const double each_thread[PEAKS] = {2.0 * ROUNDS * CHAINS, 2.0 * 16 * 8 * 8 / 32 * ROUNDS / 8 * CHAINS,
                                       16.0 * ROUNDS / 4};
    return each_thread[peak] * block_count(buffers) * THREADS;
}

static bool run_fp32(void *buffers, const Run *, Error *) {
    only_multiply_add<<<block_count(buffers), THREADS, 0, ((Resources *)buffers)->stream>>>(0.71f);
    return true;
}

static bool run_tensor(void *buffers, const Run *, Error *) {
    only_tensor<<<block_count(buffers), THREADS, 0, ((Resources *)buffers)->stream>>>(0.71f);
    return true;
}

static bool run_l1(void *buffers, const Run *, Error *) {
    only_load<<<block_count(buffers), THREADS, 0, ((Resources *)buffers)->stream>>>(CACHED_FLOATS / 4 - 1);
    return true;
}

const Problem peak_problems[PEAKS] = {{.timing = TIMED_KERNELS, .run = run_fp32},
                                      {.timing = TIMED_KERNELS, .run = run_tensor},
                                      {.timing = TIMED_KERNELS, .run = run_l1}};
