// Writes a warp's 16 rows of tensor core sums to C.
#pragma once

// Of each 8 columns, a lane has two neighbours in one row, and two more 8 rows below. Pairs of lanes first
// swap half of their sums, so that each has four in a row and can store 16 bytes at once.
template <int COUNT>
__device__ __forceinline__ void write_sums(float *corner, int n, const float (&sums)[COUNT]) {
    int lane = threadIdx.x % 32;
    bool odd = lane % 2;
    float *own = &corner[lane / 4 * n + lane % 4 / 2 * 4 + (odd ? 8 : 0)];
#pragma unroll
    for (int column = 0; column < 2 * COUNT; column += 16)
#pragma unroll
        for (int below = 0; below < 2; below++) {
            const float *left = &sums[column / 2 + 2 * below];
            const float *right = left + 4;
            float x = __shfl_xor_sync(0xffffffff, odd ? left[0] : right[0], 1);
            float y = __shfl_xor_sync(0xffffffff, odd ? left[1] : right[1], 1);
            *(float4 *)&own[8 * below * n + column] =
                odd ? make_float4(x, y, right[0], right[1]) : make_float4(left[0], left[1], x, y);
        }
}
