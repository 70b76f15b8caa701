// CUDA's functions of floats and doubles, beyond those of the C library.
#pragma once

#include <math.h>

#include "loads.h"

// A GPU's fast forms are less exact than these. They are macros, since the C library declares the names.
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define rsqrtf(x) (1.0f / sqrtf(x))
#define rsqrt(x) (1.0 / sqrt(x))

inline float min(float a, float b) {
    return fminf(a, b);
}

inline double min(double a, double b) {
    return fmin(a, b);
}

inline double min(float a, double b) {
    return fmin(a, b);
}

inline double min(double a, float b) {
    return fmin(a, b);
}

inline float max(float a, float b) {
    return fmaxf(a, b);
}

inline double max(double a, double b) {
    return fmax(a, b);
}

inline double max(float a, double b) {
    return fmax(a, b);
}

inline double max(double a, float b) {
    return fmax(a, b);
}

inline float __saturatef(float x) {
    return fminf(fmaxf(x, 0), 1);
}

inline float __fdividef(float a, float b) {
    return a / b;
}

inline float __fadd_rn(float a, float b) {
    return a + b;
}

inline float __fsub_rn(float a, float b) {
    return a - b;
}

inline float __fmul_rn(float a, float b) {
    return a * b;
}

inline float __fdiv_rn(float a, float b) {
    return a / b;
}

inline float __fmaf_rn(float a, float b, float c) {
    return fmaf(a, b, c);
}

inline float __frcp_rn(float x) {
    return 1 / x;
}

inline float __fsqrt_rn(float x) {
    return sqrtf(x);
}

#define CPU_RUNNER_TO_INTEGERS(mode, rounded)      \
    inline int __float2int_##mode(float x) {       \
        return (int)rounded(x);                    \
    }                                              \
    inline unsigned __float2uint_##mode(float x) { \
        return x > 0 ? (unsigned)rounded(x) : 0;   \
    }

CPU_RUNNER_TO_INTEGERS(rn, nearbyintf)
CPU_RUNNER_TO_INTEGERS(rz, truncf)
CPU_RUNNER_TO_INTEGERS(rd, floorf)
CPU_RUNNER_TO_INTEGERS(ru, ceilf)

inline float __uint2float_rn(unsigned x) {
    return (float)x;
}

inline float __int2float_rn(int x) {
    return (float)x;
}

inline int __float_as_int(float x) {
    return cpu_runner::same_bits<int>(x);
}

inline unsigned __float_as_uint(float x) {
    return cpu_runner::same_bits<unsigned>(x);
}

inline float __int_as_float(int x) {
    return cpu_runner::same_bits<float>(x);
}

inline float __uint_as_float(unsigned x) {
    return cpu_runner::same_bits<float>(x);
}

inline long long __double_as_longlong(double x) {
    return cpu_runner::same_bits<long long>(x);
}

inline double __longlong_as_double(long long x) {
    return cpu_runner::same_bits<double>(x);
}
