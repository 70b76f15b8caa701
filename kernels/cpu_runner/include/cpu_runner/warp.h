// The functions by which the lanes of a warp meet and trade values.
#pragma once

#include "loads.h"

#define CPU_RUNNER_SHUFFLE(name, how)                                                                       \
    template <typename T> CPU_RUNNER_INLINE T name(unsigned mask, T value, int operand, int width = 32) {   \
        static_assert(std::is_trivially_copyable_v<T>, "a shuffle copies bytes");                           \
        T result = value;                                                                                   \
        cpu_runner::shuffle(mask, cpu_runner::Shuffle::how, operand, width, &value, &result, sizeof value); \
        return result;                                                                                      \
    }

CPU_RUNNER_SHUFFLE(__shfl_sync, INDEX)
CPU_RUNNER_SHUFFLE(__shfl_up_sync, UP)
CPU_RUNNER_SHUFFLE(__shfl_down_sync, DOWN)
CPU_RUNNER_SHUFFLE(__shfl_xor_sync, XOR)

CPU_RUNNER_INLINE void __syncwarp(unsigned mask = 0xffffffff) {
    cpu_runner::match(mask, 0);
}

CPU_RUNNER_INLINE unsigned __activemask() {
    return cpu_runner::active_mask();
}

CPU_RUNNER_INLINE unsigned __ballot_sync(unsigned mask, int predicate) {
    cpu_runner::Match lanes = cpu_runner::match(mask, predicate != 0);
    return predicate ? lanes.same : lanes.present & ~lanes.same;
}

CPU_RUNNER_INLINE int __any_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, predicate) != 0;
}

CPU_RUNNER_INLINE int __all_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, !predicate) == 0;
}

template <typename T> CPU_RUNNER_INLINE unsigned __match_any_sync(unsigned mask, T value) {
    return cpu_runner::match(mask, cpu_runner::same_bits<uint64_t>(value)).same;
}

template <typename T> CPU_RUNNER_INLINE unsigned __match_all_sync(unsigned mask, T value, int *all_same) {
    cpu_runner::Match lanes = cpu_runner::match(mask, cpu_runner::same_bits<uint64_t>(value));
    *all_same = lanes.same == lanes.present;
    return lanes.same == lanes.present ? mask : 0;
}

// `combined` is what `total` and `next` come to.
#define CPU_RUNNER_REDUCE(name, combined)                                    \
    template <typename T> CPU_RUNNER_INLINE T name(unsigned mask, T value) { \
        uint64_t values[32];                                                 \
        unsigned lanes = cpu_runner::gather(mask, (uint64_t)value, values);  \
        T total = (T)values[__builtin_ctz(lanes)];                           \
        for (lanes &= lanes - 1; lanes != 0; lanes &= lanes - 1) {           \
            T next = (T)values[__builtin_ctz(lanes)];                        \
            total = combined;                                                \
        }                                                                    \
        return total;                                                        \
    }

CPU_RUNNER_REDUCE(__reduce_add_sync, (total + next))
CPU_RUNNER_REDUCE(__reduce_min_sync, (next < total ? next : total))
CPU_RUNNER_REDUCE(__reduce_max_sync, (next > total ? next : total))
CPU_RUNNER_REDUCE(__reduce_and_sync, (total & next))
CPU_RUNNER_REDUCE(__reduce_or_sync, (total | next))
CPU_RUNNER_REDUCE(__reduce_xor_sync, (total ^ next))
