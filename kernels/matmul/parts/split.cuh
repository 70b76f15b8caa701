// TF32 has a float's range, but only 11 of its 24 significant bits. So a float is split into the nearest
// TF32 number and the small remainder, which needs at most 12 bits.
#pragma once

__device__ __forceinline__ float big_part(float value) {
    const unsigned HALF_A_STEP = 0x1000, TF32_BITS = 0xffffe000;
    return __uint_as_float((__float_as_uint(value) + HALF_A_STEP) & TF32_BITS);
}

// The tensor core instructions take the values' bits.
template <int COUNT> struct Split {
    unsigned big[COUNT];
    unsigned small[COUNT];

    __device__ __forceinline__ void set(int i, float value) {
        big[i] = __float_as_uint(big_part(value));
        small[i] = __float_as_uint(value - big_part(value));
    }
};
