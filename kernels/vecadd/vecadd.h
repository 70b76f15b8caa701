// c = a + b, five ways. `work` repeats the addition, so that c is `work` times the sum.
#pragma once

#include "base/error.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

typedef enum {
    VECADD_CPU_INIT,
    VECADD_GPU_INIT,
    VECADD_PREFETCH,
    VECADD_ONE_STREAM,
    VECADD_STREAMS,
    VECADD_MODES
} VecaddMode;

enum { VECADD_MAX_STREAMS = 16, VECADD_MAX_WORK = 8192 };

// The bits of a traced step's Part.
enum { ARRAY_A = 1, ARRAY_B = 2, ARRAY_C = 4, VECADD_ARRAYS = 3 };

// Managed memory has all four. With copies, only the whole is timed.
enum { VECADD_WHOLE, VECADD_INIT, VECADD_ADD, VECADD_READ, VECADD_PHASES };

typedef struct {
    VecaddMode mode;
    size_t n; // at most what the buffers were opened for
    int streams, chunks, work;
} VecaddRun;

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
SHARED bool managed_memory_allows(double bytes, double free_bytes) {
    return bytes <= 0x1p30 && bytes <= free_bytes / 4;
}

typedef struct {
    void *(*open)(size_t n, bool managed, Error *error);

    // Gives managed memory new, untouched pages, and poisons the result of copies. It comes before each run.
    bool (*reset)(void *resources, Error *error);
    bool (*run)(void *resources, VecaddRun run, double ms[VECADD_PHASES], Error *error);

    // Whether every element of the last run is exact.
    bool (*check)(const void *resources, VecaddRun run);

    // Where managed a, b and c start.
    void (*addresses)(const void *resources, uint64_t addresses[VECADD_ARRAYS]);

    // Frees them until the next reset.
    void (*drop_pages)(void *resources);

    // These three are for buffers with copies: filling the inputs, which is outside the clock; the kernel
    // alone, on a cold L2; and the same bytes copied both ways at once with no kernel.
    double (*fill_ms)(const void *resources);
    bool (*time_kernel)(void *resources, int work, double *ms, Error *error);
    bool (*time_copies)(void *resources, double *ms, Error *error);
} VecaddKernels;

GPU_ONLY extern const VecaddKernels vecadd_kernels;

// Loads the kernels, at a size that costs nothing.
static inline bool vecadd_warm_up(void *resources, VecaddRun run, Error *error) {
    double ms[VECADD_PHASES];
    run.n = run.n < 4096 ? run.n : 4096;
    return vecadd_kernels.reset(resources, error) && vecadd_kernels.run(resources, run, ms, error);
}

C_API_END
