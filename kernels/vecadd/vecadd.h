// c = a + b, five ways. `work` repeats the addition, so that c is `work` times the sum.
#pragma once

#include "kernels/host/fault.h"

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
    size_t n; // at most what the rig was opened for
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
    void *(*open)(size_t n, bool managed, Fault *fault);

    // Gives managed memory new, untouched pages, and poisons the result of copies. It comes before each run.
    bool (*reset)(void *rig, Fault *fault);
    bool (*run)(void *rig, VecaddRun run, double ms[VECADD_PHASES], Fault *fault);

    // Whether every element of the last run is exact.
    bool (*check)(const void *rig, VecaddRun run);

    // Where managed a, b and c start.
    void (*addresses)(const void *rig, uint64_t addresses[VECADD_ARRAYS]);

    // Frees them until the next reset.
    void (*drop_pages)(void *rig);

    // These three are for rigs with copies: filling the inputs, which is outside the clock; the kernel
    // alone, on a cold L2; and the same bytes copied both ways at once with no kernel.
    double (*fill_ms)(const void *rig);
    bool (*time_kernel)(void *rig, int work, double *ms, Fault *fault);
    bool (*time_copies)(void *rig, double *ms, Fault *fault);
} VecaddKernels;

extern const VecaddKernels vecadd_kernels;

// Loads the kernels, at a size that costs nothing.
static inline bool vecadd_warm_up(void *rig, VecaddRun run, Fault *fault) {
    double ms[VECADD_PHASES];
    run.n = run.n < 4096 ? run.n : 4096;
    return vecadd_kernels.reset(rig, fault) && vecadd_kernels.run(rig, run, ms, fault);
}

C_API_END
