// The offload's problem: three small jobs, on the CPU or on a trip to the GPU.
#pragma once

#include "kernels/numbers/numbers.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { OFFLOAD_OP, OFFLOAD_TYPE, OFFLOAD_N, OFFLOAD_FAST_MATH, OFFLOAD_PASSES, OFFLOAD_KNOBS };
typedef enum { OP_SQUARE, OP_SUM, OP_WAVES, OPS } OffloadOp;

// The slots of a run's times.
enum { COST_WHOLE, COST_MALLOC, COST_UPLOAD, COST_KERNEL, COST_DOWNLOAD, COST_FREE, COSTS };

// OP_WAVES adds sin(k x) exp(-k x) for k from 1 to WAVES. An int stands for x times 2^32, and gets the result
// in millionths.
enum { WAVES = 8, WAVE_INT_SCALE = 1000000 };

SHARED float fraction_of(int number) {
    return (float)(int)((unsigned)number >> 8) * 0x1p-24f;
}

typedef struct {
    OffloadOp op;
    NumberType type;
    bool fast_math;
    size_t n;
    int passes;     // how many times the job runs on the data
    void *in, *out; // in pageable memory. OP_SUM leaves its total at the start of `out`
    Inputs inputs;  // what `in` holds; only OP_SUM is given exact ones
    double depth;   // of a sum: the most additions that any one input goes through
} Work;

// Sets all but the arrays, the inputs and the depth.
void work_follow(Work *work, const Run *run);

size_t work_in_bytes(const Work *work);
size_t work_out_bytes(const Work *work);

// The arrays, with random inputs. Free them even if this fails.
bool work_allocate(Work *work, const Run *run, Error *error);
void work_free(Work *work);

// Against exact squares, the exact sum, or waves in double precision, where the error is absolute.
Judgement work_judge(const Work *work);

// Judges the last run. Rounding can hide a lost element of a sum, so that also runs on inputs that round
// nothing. `fetch` brings a result that stayed on the GPU, and may be NULL.
typedef bool Fetch(void *buffers, const Run *run, Error *error);
bool work_check(const Problem *problem, void *buffers, Work *work, Fetch *fetch, const Run *run, Check *check,
                Error *error);

typedef void WorkOnCpu(const Work *work);

// A CPU rung's code. The plain rung also gives its loops, for the one with threads to call.
typedef struct {
    WorkOnCpu *of_type[NUMBER_TYPES];
    void (*loops[NUMBER_TYPES][OPS])(void); // each is that type's Loop; see types.hpp
} CpuRung;

extern const Problem work_on_cpu;
extern const Problem work_on_gpu;

// Runs on the buffers of work_on_gpu. It copies nothing, and so leaves no result to check.
GPU_ONLY extern const Problem work_kernels_alone;

C_API_END
