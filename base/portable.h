// Lets one header serve the C compiler and nvcc.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define C_API_BEGIN extern "C" {
#define C_API_END }
#else
#define C_API_BEGIN
#define C_API_END
#endif

#define UNUSED __attribute__((unused))

// SHARED marks arithmetic that runs on both processors, so that they agree bit for bit.
#ifdef __CUDACC__
#define SHARED static __host__ __device__ __forceinline__
#else
#define SHARED static inline __attribute__((always_inline))
#endif

#if defined(__CUDA_ARCH__)
#define UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define UNROLL
#else
#define UNROLL _Pragma("GCC unroll 32")
#endif

SHARED int int_min(int a, int b) {
    return a < b ? a : b;
}

SHARED int int_max(int a, int b) {
    return a > b ? a : b;
}

SHARED int int_clamp(int value, int low, int high) {
    return int_min(int_max(value, low), high);
}

SHARED int ceil_div(int total, int step) {
    return (total + step - 1) / step;
}

// A counter-based random number: the same on every processor, in any order.
SHARED uint32_t hash32(uint32_t x) {
    x = (x + 0x9e3779b9u) * 0x85ebca6bu;
    x = (x ^ (x >> 15)) * 0xc2b2ae35u;
    x = (x ^ (x >> 13)) * 0x85ebca6bu;
    return x ^ (x >> 16);
}
