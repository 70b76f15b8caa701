// Stands in for CUDA's header of this name. scripts/compile-for-cpu includes it first, as nvcc does.
#pragma once

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// These stay in the text, for rewrite.pl to find.
#define __global__ __global__
#define __device__ __device__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

#define __host__
#define __forceinline__ inline
#define __grid_constant__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__))) // g++ passes over it
#define __builtin_assume(condition) ((void)0)
#define __align__(bytes) __attribute__((aligned(bytes)))

#include "cpu_runner/atomics.h"
#include "cpu_runner/calls.h"
#include "cpu_runner/integer_math.h"
#include "cpu_runner/loads.h"
#include "cpu_runner/real_math.h"
#include "cpu_runner/warp.h"
#include "cuda_runtime_api.h"

static constexpr const uint3 &threadIdx = cpu_runner::built_ins.thread_index;
static constexpr const uint3 &blockIdx = cpu_runner::built_ins.block_index;
static constexpr const dim3 &blockDim = cpu_runner::built_ins.block_size;
static constexpr const dim3 &gridDim = cpu_runner::built_ins.grid_size;
static constexpr int warpSize = 32;

CPU_RUNNER_INLINE void __syncthreads() {
    cpu_runner::block_barrier(false);
}

CPU_RUNNER_INLINE int __syncthreads_count(int predicate) {
    return cpu_runner::block_barrier(predicate != 0);
}

CPU_RUNNER_INLINE int __syncthreads_and(int predicate) {
    return cpu_runner::block_barrier(predicate == 0) == 0;
}

CPU_RUNNER_INLINE int __syncthreads_or(int predicate) {
    return cpu_runner::block_barrier(predicate != 0) != 0;
}

CPU_RUNNER_INLINE long long clock64() {
    return cpu_runner::ticks();
}

CPU_RUNNER_INLINE void __nanosleep(unsigned) {
    cpu_runner::give_way();
}

CPU_RUNNER_INLINE void __trap() {
    cpu_runner::trap();
}
