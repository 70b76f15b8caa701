// Atomics and fences. The runner has one memory, so the scopes _block and _system change nothing.
#pragma once

#include "loads.h"

// `result` is what to store, in terms of `old` and `value`.
#define CPU_RUNNER_ATOMIC_IN_SCOPE(name, result)                                               \
    template <typename T> CPU_RUNNER_INLINE T name(T *address, cpu_runner::Plain<T> value) {   \
        T old;                                                                                 \
        cpu_runner::begin_atomic(address, &old, sizeof old);                                   \
        T updated = result;                                                                    \
        cpu_runner::end_atomic(address, &updated, sizeof updated, cpu_runner::Atomic::UPDATE); \
        return old;                                                                            \
    }

#define CPU_RUNNER_ATOMIC(name, result)              \
    CPU_RUNNER_ATOMIC_IN_SCOPE(name, result)         \
    CPU_RUNNER_ATOMIC_IN_SCOPE(name##_block, result) \
    CPU_RUNNER_ATOMIC_IN_SCOPE(name##_system, result)

CPU_RUNNER_ATOMIC(atomicAdd, (old + value))
CPU_RUNNER_ATOMIC(atomicSub, (old - value))
CPU_RUNNER_ATOMIC(atomicExch, (value))
CPU_RUNNER_ATOMIC(atomicMin, (value < old ? value : old))
CPU_RUNNER_ATOMIC(atomicMax, (value > old ? value : old))
CPU_RUNNER_ATOMIC(atomicAnd, (old & value))
CPU_RUNNER_ATOMIC(atomicOr, (old | value))
CPU_RUNNER_ATOMIC(atomicXor, (old ^ value))
CPU_RUNNER_ATOMIC(atomicInc, (old >= value ? 0 : old + 1))
CPU_RUNNER_ATOMIC(atomicDec, (old == 0 || old > value ? value : old - 1))

template <typename T>
CPU_RUNNER_INLINE T atomicCAS(T *address, cpu_runner::Plain<T> expected, cpu_runner::Plain<T> value) {
    T old;
    cpu_runner::begin_atomic(address, &old, sizeof old);
    cpu_runner::end_atomic(address, &value, sizeof value,
                           old == expected ? cpu_runner::Atomic::SWAP : cpu_runner::Atomic::FAILED_SWAP);
    return old;
}

#define atomicCAS_block atomicCAS
#define atomicCAS_system atomicCAS

CPU_RUNNER_INLINE void __threadfence() {
    cpu_runner::fence();
}

#define __threadfence_block __threadfence
#define __threadfence_system __threadfence
