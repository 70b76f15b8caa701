// Vector add's problem: c = a + b. `work` repeats the addition, so that c is `work` times the sum.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

enum {
    VECADD_KNOB_N,
    VECADD_KNOB_STREAMS,
    VECADD_KNOB_CHUNKS,
    VECADD_KNOB_WORK,
    VECADD_KNOB_FILL,
    VECADD_KNOBS
};
enum { FILL_ON_GPU, FILL_ON_CPU };
enum { VECADD_MAX_STREAMS = 16, VECADD_MAX_WORK = 8192 };
enum { ARRAY_A, ARRAY_B, ARRAY_C, VECADD_ARRAYS };

// The slots of the phases in managed memory. With copies, only the whole is timed.
enum { VECADD_INIT = 1, VECADD_PREFETCH, VECADD_ADD, VECADD_READ };

static inline size_t addition_size(const Run *run) {
    return (size_t)run->settings.value[VECADD_KNOB_N];
}

static inline int addition_work(const Run *run) {
    return (int)run->settings.value[VECADD_KNOB_WORK];
}

// One launch of more additions than this would outlast a small display GPU's watchdog.
static inline bool addition_is_brief(const Run *run, Error *error) {
    return addition_work(run) == 1 || (double)addition_size(run) * addition_work(run) <= 0x1p39 ||
           refuse(error, "n times work is over 2^39, and one launch would take too long");
}

// Ten random bits over 1024, so that even VECADD_MAX_WORK additions round nothing and the check is exact.
SHARED float input_a(size_t i) {
    return (float)(int)(hash32((uint32_t)i) & 1023) / 1024;
}

SHARED float input_b(size_t i) {
    return (float)(int)(hash32((uint32_t)i) >> 22) / 1024;
}

static inline bool sums_are_right(const float *c, size_t n, int work) {
    size_t right = 0;
    for (size_t i = 0; i < n; i++)
        right += c[i] == (float)work * (input_a(i) + input_b(i));
    return right == n;
}

// Managed memory is capped at 1 GiB and a quarter of what is free: oversubscribing it can hang a GPU.
static inline bool managed_memory_allows(double bytes, double free_bytes) {
    return bytes <= 0x1p30 && bytes <= free_bytes / 4;
}

// managed.cu
extern const Problem addition_in_managed_memory;

// Where a, b and c start.
GPU_ONLY void managed_addresses(const void *buffers, uint64_t addresses[VECADD_ARRAYS]);

// Frees them until the next reset.
GPU_ONLY void managed_free_arrays(void *buffers);

// copies.cu
extern const Problem addition_with_copies;

// How long filling the inputs took. That is outside the clock.
GPU_ONLY double copies_fill_ms(const void *buffers);

// copies_apart.cu. These run on the same buffers: the rung's kernel alone, on a cold L2; and the same bytes
// copied both ways at once, with no kernel.
GPU_ONLY extern const Problem addition_kernel_alone, addition_copies_alone;

C_API_END
