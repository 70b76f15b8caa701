// Asynchronous copies into shared memory. Here they happen at once, so there is nothing to wait for.
#pragma once

#include "cuda_runtime.h"

CPU_RUNNER_INLINE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0) {
    cpu_runner::copy_bytes(to, bytes, from, bytes, bytes - zeros);
    cpu_runner::fill_bytes((char *)to + bytes - zeros, 1, 0, zeros);
}

inline void __pipeline_commit() {
}

inline void __pipeline_wait_prior(size_t) {
}
