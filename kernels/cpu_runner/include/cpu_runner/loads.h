// Loads and stores by other names. The runner has no caches, so a hint about them changes nothing.
#pragma once

#include "calls.h"

namespace cpu_runner {

// The type of a parameter that takes no part in deducing T, so that `atomicAdd(&a_float, 1)` compiles.
template <typename T> using Plain = std::remove_cv_t<T>;

// A compiler may move as many bytes at once as the pointer's type is aligned to.
template <typename T> constexpr size_t width_of = alignof(std::conditional_t<std::is_void_v<T>, char, T>);

template <typename To, typename From>
CPU_RUNNER_INLINE void *device_memcpy(To *to, const From *from, size_t bytes) {
    copy_bytes(to, width_of<To>, from, width_of<From>, bytes);
    return to;
}

template <typename To> CPU_RUNNER_INLINE void *device_memset(To *to, int value, size_t bytes) {
    fill_bytes(to, width_of<To>, value, bytes);
    return to;
}

template <typename To, typename From> CPU_RUNNER_INLINE To same_bits(From from) {
    To to = To();
    __builtin_memcpy(&to, &from, sizeof from < sizeof to ? sizeof from : sizeof to);
    return to;
}

} // namespace cpu_runner

#define CPU_RUNNER_LOAD(name)                                          \
    template <typename T> CPU_RUNNER_INLINE T name(const T *address) { \
        return *address;                                               \
    }

#define CPU_RUNNER_STORE(name)                                                                  \
    template <typename T> CPU_RUNNER_INLINE void name(T *address, cpu_runner::Plain<T> value) { \
        *address = value;                                                                       \
    }

CPU_RUNNER_LOAD(__ldg)
CPU_RUNNER_LOAD(__ldca)
CPU_RUNNER_LOAD(__ldcg)
CPU_RUNNER_LOAD(__ldcs)
CPU_RUNNER_LOAD(__ldcv)
CPU_RUNNER_LOAD(__ldlu)
CPU_RUNNER_STORE(__stcg)
CPU_RUNNER_STORE(__stcs)
CPU_RUNNER_STORE(__stwb)
CPU_RUNNER_STORE(__stwt)

// As on a GPU, a fetch outside the texture gives zero.
template <typename T> CPU_RUNNER_INLINE T tex1Dfetch(cudaTextureObject_t texture, int index) {
    const T *address = (const T *)cpu_runner::texel(texture, index, sizeof(T));
    return address ? *address : T();
}
