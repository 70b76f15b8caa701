// The sum and the waves as kernels. Every GPU rung launches these, so only the trip around them differs.
#include <math.h>

#include "kernels/device/block.cuh"
#include "kernels/device/resources.cuh"
#include "kernels/offload/problem/work.cuh"

enum { MAP_THREADS = 256, SUM_THREADS = 512, MOST_SUM_BLOCKS = 1024, LOADS = 4 };
constexpr size_t TILE_BYTES = SUM_THREADS * LOADS * sizeof(int4); // what a block of the sum loads at once

template <bool FAST> __device__ float wave(float x) {
    return FAST ? __sinf(x) * __expf(-x) : sinf(x) * expf(-x);
}

template <bool FAST> __device__ double wave(double x) {
    return sin(x) * exp(-x);
}

template <bool FAST, typename Real> __device__ Real waves_of(Real x) {
    Real y = 0;
#pragma unroll
    for (int k = 1; k <= WAVES; k++)
        y += wave<FAST>(k * x);
    return y;
}

template <bool FAST> __device__ int waves_of(int x) {
    return (int)(waves_of<FAST>(fraction_of(x)) * WAVE_INT_SCALE);
}

template <bool FAST, typename Number> __global__ void waves(const void *in, void *out, size_t n) {
    size_t i = thread_index();
    if (i < n)
        ((Number *)out)[i] = waves_of<FAST>(((const Number *)in)[i]);
}

// Thread 0 gets the sum.
template <typename Total> __device__ Total sum_of_block(Total value) {
    __shared__ Total warp_sums[WARP];
    value = warp_sum_to_lane_0(value);
    __syncthreads();
    if (threadIdx.x % WARP == 0)
        warp_sums[threadIdx.x / WARP] = value;
    __syncthreads();
    return warp_sum_to_lane_0(threadIdx.x < SUM_THREADS / WARP ? warp_sums[threadIdx.x] : Total());
}

// One launch does it all, because the last block adds up the others' sums. Each half of a sum travels in a
// 64-bit word with the number of the launch, so whoever sees the right number has the bits too, and needs no
// fence.
__device__ volatile uint64_t block_sums[MOST_SUM_BLOCKS][2];
__device__ volatile unsigned finished_launches;

template <typename Total> __device__ void send(Total sum, unsigned launch) {
    unsigned halves[sizeof sum / 4];
    memcpy(halves, &sum, sizeof sum);
    for (size_t half = 0; half < sizeof sum / 4; half++)
        block_sums[blockIdx.x][half] = (uint64_t)launch << 32 | halves[half];
}

template <typename Total> __device__ Total receive(unsigned block, unsigned launch) {
    Total sum;
    unsigned halves[sizeof sum / 4];
    for (size_t half = 0; half < sizeof sum / 4; half++) {
        uint64_t word;
        do {
            word = block_sums[block][half];
        } while (word >> 32 != launch);
        halves[half] = (unsigned)word;
    }
    memcpy(&sum, halves, sizeof sum);
    return sum;
}

// A thread's share of a tile. All its loads start before it needs the first.
template <typename Number, typename Total> __device__ Total sum_in_tile(const int4 *tile) {
    int4 loaded[LOADS];
#pragma unroll
    for (int k = 0; k < LOADS; k++)
        loaded[k] = __ldcs(&tile[k * SUM_THREADS + threadIdx.x]);
    Total own = 0;
#pragma unroll
    for (int k = 0; k < LOADS; k++) {
        Number numbers[sizeof(int4) / sizeof(Number)];
        memcpy(numbers, &loaded[k], sizeof numbers);
        Total of_load = 0;
        for (Number number : numbers)
            of_load += number;
        own += of_load;
    }
    return own;
}

template <typename Number, typename Total> __global__ void sum(const void *in, void *out, size_t n) {
    constexpr size_t IN_A_TILE = TILE_BYTES / sizeof(Number);
    const Number *numbers = (const Number *)in;
    size_t tiles = n / IN_A_TILE;
    unsigned launch = finished_launches + 1;
    Total own = 0;
#pragma unroll 1
    for (size_t tile = blockIdx.x; tile < tiles; tile += gridDim.x)
        own += sum_in_tile<Number, Total>((const int4 *)&numbers[tile * IN_A_TILE]);
#pragma unroll 1
    for (size_t i = tiles * IN_A_TILE + thread_index(); i < n; i += gridDim.x * SUM_THREADS)
        own += numbers[i];
    own = sum_of_block(own);

    if (threadIdx.x == 0)
        send(own, launch);
    if (blockIdx.x != gridDim.x - 1) // only the last block waits, so the others always have room to run
        return;
    own = 0;
#pragma unroll 1
    for (unsigned block = threadIdx.x; block < gridDim.x; block += SUM_THREADS)
        own += receive<Total>(block, launch);
    own = sum_of_block(own);
    if (threadIdx.x == 0) {
        *(Total *)out = own;
        finished_launches = launch;
    }
}

KernelChoice kernel_for(const Work *work, AnyKernel *square, int resident_threads) {
    static AnyKernel *const sums[NUMBER_TYPES] = {sum<int, long long>, sum<float, float>,
                                                  sum<double, double>};
    static AnyKernel *const exact_waves[NUMBER_TYPES] = {waves<false, int>, waves<false, float>,
                                                         waves<false, double>};
    static AnyKernel *const fast_waves[NUMBER_TYPES] = {waves<true, int>, waves<true, float>,
                                                        waves<true, double>};
    if (work->op != OP_SUM) {
        AnyKernel *waves_kernel = (work->fast_math ? fast_waves : exact_waves)[work->type];
        return {work->op == OP_SQUARE ? square : waves_kernel, (int)blocks_for(work->n, MAP_THREADS),
                MAP_THREADS};
    }
    double tiles = ceil((double)work_in_bytes(work) / TILE_BYTES);
    double blocks = fmin(tiles, int_clamp(resident_threads / SUM_THREADS, 1, MOST_SUM_BLOCKS));
    // An input goes through at most 8 additions in its tile, one for each of its block's tiles, 16 for what
    // follows the last whole tile, and 22 in two blocks.
    return {sums[work->type], (int)blocks, SUM_THREADS, 8 + ceil(tiles / blocks) + 16 + 22};
}
