// Three small jobs, on the CPU and on a whole trip to the GPU.
#pragma once

#include "kernels/numbers/numbers.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

typedef enum {
    OFFLOAD_CPU,
    OFFLOAD_THREADS,
    OFFLOAD_GPU,
    OFFLOAD_POOLED,
    OFFLOAD_RESIDENT,
    OFFLOAD_MODES
} OffloadMode;
typedef enum { OP_SQUARE, OP_SUM, OP_WAVES } OffloadOp;
enum { COST_WHOLE, COST_MALLOC, COST_UPLOAD, COST_KERNEL, COST_DOWNLOAD, COST_FREE, COSTS };

// OP_WAVES adds sin(k x) exp(-k x) for k from 1 to WAVES. An int stands for x times 2^32, and gets the result
// in millionths.
enum { WAVES = 8, WAVE_INT_SCALE = 1000000 };

typedef struct {
    OffloadMode mode;
    OffloadOp op;
    NumberType type;
    bool fast_math;
    size_t n;
    void *in, *out; // in pageable memory
    Sum sum;        // the result of OP_SUM
    Inputs inputs;  // what `in` holds; only OP_SUM is given exact ones
} Offload;

void offload_on_cpu(Offload *job);

// Against exact squares, the exact sum, or waves in double precision, where the error is absolute.
Judgement offload_judge(const Offload *job);

typedef struct {
    // For jobs of this type, up to this size.
    void *(*open)(const Offload *job, Error *error);

    // Poisons the pool, or for a resident run fills it, and flushes L2. It comes before each trip.
    bool (*reset)(void *resources, const Offload *job, Error *error);
    bool (*trip)(void *resources, Offload *job, double ms[COSTS], Error *error);

    // Fetches what a resident run left on the GPU.
    bool (*fetch)(void *resources, Offload *job, Error *error);
} OffloadKernels;

GPU_ONLY extern const OffloadKernels offload_kernels;

C_API_END
