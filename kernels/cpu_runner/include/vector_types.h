// float4 and its kin, with CUDA's sizes and alignments.
#pragma once

// The runner's helpers become part of their caller, so that what they do is counted on the caller's line.
#define CPU_RUNNER_INLINE inline __attribute__((always_inline))

#define CPU_RUNNER_VECTORS(name, T)                                \
    struct name##1 {                                               \
        T x;                                                       \
    };                                                             \
    struct alignas(2 * sizeof(T)) name##2 {                        \
        T x, y;                                                    \
    };                                                             \
    struct name##3 {                                               \
        T x, y, z;                                                 \
    };                                                             \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {   \
        T x, y, z, w;                                              \
    };                                                             \
    CPU_RUNNER_INLINE name##1 make_##name##1(T x) {                \
        return {x};                                                \
    }                                                              \
    CPU_RUNNER_INLINE name##2 make_##name##2(T x, T y) {           \
        return {x, y};                                             \
    }                                                              \
    CPU_RUNNER_INLINE name##3 make_##name##3(T x, T y, T z) {      \
        return {x, y, z};                                          \
    }                                                              \
    CPU_RUNNER_INLINE name##4 make_##name##4(T x, T y, T z, T w) { \
        return {x, y, z, w};                                       \
    }

CPU_RUNNER_VECTORS(char, signed char)
CPU_RUNNER_VECTORS(uchar, unsigned char)
CPU_RUNNER_VECTORS(short, short)
CPU_RUNNER_VECTORS(ushort, unsigned short)
CPU_RUNNER_VECTORS(int, int)
CPU_RUNNER_VECTORS(uint, unsigned)
CPU_RUNNER_VECTORS(long, long)
CPU_RUNNER_VECTORS(ulong, unsigned long)
CPU_RUNNER_VECTORS(longlong, long long)
CPU_RUNNER_VECTORS(ulonglong, unsigned long long)
CPU_RUNNER_VECTORS(float, float)
CPU_RUNNER_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1)
        : x(along_x), y(along_y), z(along_z) {
    }

    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {
    }

    constexpr operator uint3() const {
        return {x, y, z};
    }
};
