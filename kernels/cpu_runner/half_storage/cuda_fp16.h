// FP16 as a way to store numbers: the types and their conversions, with no arithmetic. That is all that the
// lessons' rungs need. It is too little for a student's kernel, so homework is compiled without it.
#pragma once

#include <cuda_runtime.h>

// A sign, 5 bits of exponent and 10 of fraction.
struct half {
    unsigned short bits;
};

struct alignas(4) half2 {
    half x, y;
};

namespace cpu_runner {

// Counted in units of 2^-24, the smallest half, an exponent of 0 has the same steps as one of 1.
__attribute__((no_sanitize_thread)) inline float value_of_half(unsigned bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf((float)fraction, -24)
                                 : ldexpf((float)(1024 + fraction), exponent - 25);
    return bits >> 15 ? -size : size;
}

// A fraction that rounds up to 2 carries into the exponent, and at last into infinity.
__attribute__((no_sanitize_thread)) inline unsigned short nearest_half(float value) {
    const unsigned INFINITE = 0x7c00, NOT_A_NUMBER = 0x7fff;
    if (isnan(value))
        return NOT_A_NUMBER;
    float size = fminf(fabsf(value), 65536);
    int exponent = size < 0x1p-14f ? -14 : ilogbf(size);
    unsigned bits = ((exponent + 14) << 10) + (unsigned)rintf(ldexpf(size, 10 - exponent));
    return (signbit(value) ? 0x8000 : 0) | (bits < INFINITE ? bits : INFINITE);
}

} // namespace cpu_runner

CPU_RUNNER_INLINE float __half2float(const half &value) {
    return cpu_runner::value_of_half(value.bits);
}

CPU_RUNNER_INLINE half __float2half(float value) {
    return {cpu_runner::nearest_half(value)};
}

CPU_RUNNER_INLINE half2 __floats2half2_rn(float x, float y) {
    return {__float2half(x), __float2half(y)};
}
