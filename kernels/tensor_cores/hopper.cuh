// What the kernels for Hopper (compute capability 9.0) have in common.
#pragma once

#include <cuda_runtime.h>
#include <stdint.h>

// wgmma exists only in code that is compiled for sm_90a. For any other GPU, such a kernel is left empty.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define COMPILED_FOR_HOPPER true
#define GRID_CONSTANT __grid_constant__ // lets TMA read a kernel's parameter where it lies
#else
#define COMPILED_FOR_HOPPER false
#define GRID_CONSTANT
#endif

// Four warps in a row are a warpgroup. They issue each wgmma together, for 64 rows of a product.
const int WARPGROUP = 128;
const int WARPGROUP_ROWS = 64;

// The most shared memory that one block can have.
const int HOPPER_SHARED_BYTES = 227 * 1024;

// The block's dynamic shared memory, seen as one struct.
template <typename T> __device__ __forceinline__ T &shared_memory_as() {
    static_assert(sizeof(T) <= HOPPER_SHARED_BYTES, "it must fit a multiprocessor");
    extern __shared__ __align__(1024) char dynamic_shared_memory[];
    return *(T *)dynamic_shared_memory;
}

// PTX takes an address in shared memory as 32 bits.
__device__ __forceinline__ unsigned shared_address(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

// The shuffle tells the compiler that all of a warp's lanes have the same number.
__device__ __forceinline__ int warpgroup_index() {
    return __shfl_sync(0xffffffff, (int)threadIdx.x / WARPGROUP, 0);
}

// A warpgroup that only starts copies needs few registers. It gives up the rest, and the others take them.
template <int COUNT> __device__ __forceinline__ void keep_only_registers() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(COUNT));
}

template <int COUNT> __device__ __forceinline__ void take_registers() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(COUNT));
}
