// mma.sync: the tensor core instructions of one warp, from compute capability 8.0 on. All of their matrices
// are in registers. A lane's share of a matrix is called its fragment, and the hardware fixes where it lies.
#pragma once

#include <cuda_fp16.h>
#include <cuda_pipeline.h>

#include "kernels/tensor_cores/hopper.cuh"

#if __CUDA_ARCH__ >= 800
#define COMPILED_FOR_MMA true
#else
#define COMPILED_FOR_MMA false
#endif

// d += a × b, for 16 × 16 values of A and 16 × 8 of B in FP16. A register holds two of them.
// A lane has the sums in row lane / 4 at columns 2 (lane % 4) and the next, and the two that lie 8 rows
// below.
__device__ __forceinline__ void mma_f16(float *d, const unsigned *a, const unsigned *b) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
        " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// The same for 16 × 8 values of A and 8 × 8 of B in TF32.
__device__ __forceinline__ void mma_tf32(float *d, const unsigned *a, const unsigned *b) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32"
        " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// And for 8 × 4 doubles of A and 4 × 8 of B. A lane has one of each, and two neighbouring sums.
__device__ __forceinline__ void mma_f64(double (&d)[2], double a, double b) {
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(d[0]), "+d"(d[1])
        : "d"(a), "d"(b));
}

// Loads four squares of 8 × 8 FP16 values from shared memory, one into each register of the warp's fragments.
// Lanes 0 to 7 point at the rows of the first square, lanes 8 to 15 at those of the second, and so on.
__device__ __forceinline__ void load_fragment(unsigned (&fragment)[4], const void *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(fragment[0]), "=r"(fragment[1]), "=r"(fragment[2]), "=r"(fragment[3])
                 : "r"(shared_address(row))
                 : "memory");
}

// The same, with each square transposed. mma wants B column by column.
__device__ __forceinline__ void load_fragment_turned(unsigned (&fragment)[4], const void *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(fragment[0]), "=r"(fragment[1]), "=r"(fragment[2]), "=r"(fragment[3])
                 : "r"(shared_address(row))
                 : "memory");
}

// The block's THREADS threads start copies of 16 bytes each, straight from global to shared memory, and do
// not wait for them. A matrix with only `rows_left` rows gives its last one again.
template <int THREADS, int COLUMNS, typename T, int ROWS, int PITCH>
__device__ __forceinline__ void request_tile(T (&tile)[ROWS][PITCH], const T *corner, int pitch,
                                             int rows_left = ROWS) {
    const int PIECE = 16 / sizeof(T), PIECES_A_ROW = COLUMNS / PIECE;
    static_assert(ROWS * PIECES_A_ROW % THREADS == 0, "each thread copies as much");
#pragma unroll
    for (int round = 0; round < ROWS * PIECES_A_ROW / THREADS; round++) {
        int piece = round * THREADS + threadIdx.x;
        int row = piece / PIECES_A_ROW;
        int column = piece % PIECES_A_ROW * PIECE;
        __pipeline_memcpy_async(&tile[row][column], &corner[min(row, rows_left - 1) * pitch + column], 16);
    }
}
