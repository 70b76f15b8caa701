// Sums and maxima across a block. Every thread of the block must call; the block is whole warps.
#pragma once

#include <stdint.h>

enum { WARP = 32 };
#define WHOLE_WARP 0xffffffffu

template <typename T> __device__ __forceinline__ T warp_sum_to_lane_0(T value) {
    for (int step = WARP / 2; step > 0; step /= 2)
        value += __shfl_down_sync(WHOLE_WARP, value, step);
    return value;
}

// The same, for every lane.
template <typename T> __device__ __forceinline__ T warp_sum(T value) {
    return __shfl_sync(WHOLE_WARP, warp_sum_to_lane_0(value), 0);
}

template <typename T> __device__ __forceinline__ T warp_max(T value) {
    for (int step = WARP / 2; step > 0; step /= 2) {
        T other = __shfl_xor_sync(WHOLE_WARP, value, step);
        value = other > value ? other : value;
    }
    return value;
}

__device__ __forceinline__ uint64_t block_max(uint64_t value) {
    __shared__ uint64_t of_warp[WARP];
    unsigned lane = threadIdx.x % WARP;
    value = warp_max(value);
    if (lane == 0)
        of_warp[threadIdx.x / WARP] = value;
    __syncthreads();
    value = warp_max(lane < blockDim.x / WARP ? of_warp[lane] : 0);
    __syncthreads();
    return value;
}

// The sum over the threads before this one, and in `total` over all.
__device__ __forceinline__ int block_sum_before(int value, int *total) {
    __shared__ int of_warp[WARP];
    unsigned lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    int through = value;
    for (unsigned step = 1; step < WARP; step *= 2) {
        int earlier = __shfl_up_sync(WHOLE_WARP, through, step);
        through += lane >= step ? earlier : 0;
    }
    if (lane == WARP - 1)
        of_warp[warp] = through;
    __syncthreads();
    int one_warp = lane < blockDim.x / WARP ? of_warp[lane] : 0;
    __syncthreads();
    *total = warp_sum(one_warp);
    return warp_sum(lane < warp ? one_warp : 0) + through - value;
}
