// What the multiply kernels share. On the GPU the matrices are padded with zeros to a side that is whole
// tiles, so no kernel tests an edge.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/matmul/matmul.h"

enum { PADDING_STEP = 128 };

typedef struct {
    const float *a, *b;
    float *c;
    int n;           // padded
    unsigned *order; // NULL; or a counter, then a place for each block
    int multiprocessors;
    cudaStream_t stream;
} GemmCall;

// The launchers return the tile of C that a block writes: x columns by y rows.
dim3 launch_simple(GemmCall call, Gemm gemm);
dim3 launch_tuned_gemm(GemmCall call);
dim3 launch_tensor(GemmCall call);

// peaks.cu
bool time_peak(void *resources, Peak peak, double *ms, double *amount, Error *error);

// cublas.cu: C (m × n) = A (m × k) × B (k × n), plus C if `add`, in full FP32. All rows are `pitch` apart.
bool cublas_multiply(const float *a, const float *b, float *c, int m, int n, int k, int pitch, bool add,
                     cudaStream_t stream, Error *error);

__device__ __forceinline__ void note_finish(unsigned *order) {
    if (!order)
        return;
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0)
        order[1 + blockIdx.y * gridDim.x + blockIdx.x] = atomicAdd(order, 1);
}

// d += a × b on a tensor core, for a 16×8 and an 8×8 tile that a warp holds. Inputs are cut to TF32.
__device__ __forceinline__ void mma(float (&d)[4], const float (&a)[4], const float (&b)[2]) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(__float_as_uint(a[0])), "r"(__float_as_uint(a[1])), "r"(__float_as_uint(a[2])),
          "r"(__float_as_uint(a[3])), "r"(__float_as_uint(b[0])), "r"(__float_as_uint(b[1])));
#else
    d[0] = a[0] * b[0] * NAN; // never run: the mode is unavailable there
#endif
}
