// CUDA's functions of integers.
#pragma once

#include <stdint.h>

#define CPU_RUNNER_MIN_MAX(Result, A, B)                      \
    inline Result min(A a, B b) {                             \
        return (Result)a < (Result)b ? (Result)a : (Result)b; \
    }                                                         \
    inline Result max(A a, B b) {                             \
        return (Result)a > (Result)b ? (Result)a : (Result)b; \
    }

// Where signed meets unsigned, the result is unsigned.
#define CPU_RUNNER_EACH_SIGN(T)                            \
    CPU_RUNNER_MIN_MAX(T, T, T)                            \
    CPU_RUNNER_MIN_MAX(unsigned T, unsigned T, unsigned T) \
    CPU_RUNNER_MIN_MAX(unsigned T, T, unsigned T)          \
    CPU_RUNNER_MIN_MAX(unsigned T, unsigned T, T)

CPU_RUNNER_EACH_SIGN(int)
CPU_RUNNER_EACH_SIGN(long)
CPU_RUNNER_EACH_SIGN(long long)

inline int __popc(unsigned x) {
    return __builtin_popcount(x);
}

inline int __popcll(unsigned long long x) {
    return __builtin_popcountll(x);
}

inline int __clz(int x) {
    return x == 0 ? 32 : __builtin_clz(x);
}

inline int __clzll(long long x) {
    return x == 0 ? 64 : __builtin_clzll(x);
}

inline int __ffs(int x) {
    return __builtin_ffs(x);
}

inline int __ffsll(long long x) {
    return __builtin_ffsll(x);
}

inline unsigned __brev(unsigned x) {
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; bit++)
        reversed |= (x >> bit & 1) << (31 - bit);
    return reversed;
}

inline int __mul24(int a, int b) {
    return (int)((unsigned)(a << 8 >> 8) * (unsigned)(b << 8 >> 8));
}

inline unsigned __umul24(unsigned a, unsigned b) {
    return (a & 0xffffff) * (b & 0xffffff);
}

inline int __mulhi(int a, int b) {
    return (int)((int64_t)a * b >> 32);
}

inline unsigned __umulhi(unsigned a, unsigned b) {
    return (unsigned)((uint64_t)a * b >> 32);
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(((uint64_t)high << 32 | low) << shift % 32 >> 32);
}

inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(((uint64_t)high << 32 | low) >> shift % 32);
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    uint64_t bytes = (uint64_t)high << 32 | low;
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (unsigned)(bytes >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
    return result;
}

inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
    for (int shift = 0; shift < 32; shift += 8)
        sum += (a >> shift & 255) * (b >> shift & 255);
    return sum;
}

inline int __dp4a(int a, int b, int sum) {
    for (int shift = 0; shift < 32; shift += 8)
        sum += (int8_t)(a >> shift) * (int8_t)(b >> shift);
    return sum;
}

// These treat a word as two halves or four bytes. `result` is what the parts `a` and `b` give.
#define CPU_RUNNER_PACKED(name, bits, result)                               \
    inline unsigned name(unsigned first, unsigned second) {                 \
        const unsigned most = (1u << (bits)) - 1;                           \
        unsigned packed = 0;                                                \
        for (int shift = 0; shift < 32; shift += (bits)) {                  \
            unsigned a = first >> shift & most, b = second >> shift & most; \
            packed |= (most & (result)) << shift;                           \
        }                                                                   \
        return packed;                                                      \
    }

#define CPU_RUNNER_HALVES_AND_BYTES(name, result) \
    CPU_RUNNER_PACKED(name##2, 16, result)        \
    CPU_RUNNER_PACKED(name##4, 8, result)

CPU_RUNNER_HALVES_AND_BYTES(__vadd, a + b)
CPU_RUNNER_HALVES_AND_BYTES(__vsub, a - b)
CPU_RUNNER_HALVES_AND_BYTES(__vminu, a < b ? a : b)
CPU_RUNNER_HALVES_AND_BYTES(__vmaxu, a > b ? a : b)
CPU_RUNNER_HALVES_AND_BYTES(__vavgu, (a + b + 1) / 2)
CPU_RUNNER_HALVES_AND_BYTES(__vabsdiffu, a > b ? a - b : b - a)
CPU_RUNNER_HALVES_AND_BYTES(__vaddus, a + b > most ? most : a + b)
CPU_RUNNER_HALVES_AND_BYTES(__vsubus, a > b ? a - b : 0)
CPU_RUNNER_HALVES_AND_BYTES(__vcmpeq, a == b ? most : 0)
CPU_RUNNER_HALVES_AND_BYTES(__vcmpgtu, a > b ? most : 0)
CPU_RUNNER_HALVES_AND_BYTES(__vcmpltu, a < b ? most : 0)
