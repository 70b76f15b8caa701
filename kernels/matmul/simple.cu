// The first four rungs.
#include "kernels/matmul/gemm.cuh"
#include "kernels/trace/step.cuh"

enum { TILE = 32, WIDE = 64, DEEP = 16, OWN = 4, WIDE_THREADS = WIDE / OWN };

__global__ void multiply_naive(const float *a, const float *b, float *c, int n, unsigned *order) {
    int row = blockIdx.y * TILE + threadIdx.x;
    int column = blockIdx.x * TILE + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
    note_finish(order);
}

__global__ void multiply_coalesced(const float *a, const float *b, float *c, int n, unsigned *order) {
    int row = blockIdx.y * TILE + threadIdx.y;
    int column = blockIdx.x * TILE + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
    note_finish(order);
}

__global__ void multiply_shared(const float *a, const float *b, float *c, int n, unsigned *order) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int at = 0; at < n; at += TILE) {
        a_tile[y][x] = a[row * n + at + x];
        b_tile[y][x] = b[(at + y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
    note_finish(order);
}

template <int ROWS, int COLUMNS>
__device__ __forceinline__ void load_tile(float (&tile)[ROWS][COLUMNS], const float *corner, int n) {
    int t = threadIdx.y * WIDE_THREADS + threadIdx.x;
    UNROLL for (int i = 0; i < ROWS * COLUMNS; i += WIDE_THREADS * WIDE_THREADS)
        tile[(i + t) / COLUMNS][(i + t) % COLUMNS] = corner[(i + t) / COLUMNS * n + (i + t) % COLUMNS];
}

__global__ void multiply_registers(const float *a, const float *b, float *c, int n, unsigned *order) {
    __shared__ float a_tile[WIDE][DEEP], b_tile[DEEP][WIDE];
    int x = threadIdx.x * OWN, y = threadIdx.y * OWN;
    int top = blockIdx.y * WIDE, left = blockIdx.x * WIDE;
    float sum[OWN][OWN] = {};
    for (int at = 0; at < n; at += DEEP) {
        load_tile(a_tile, &a[top * n + at], n);
        load_tile(b_tile, &b[at * n + left], n);
        __syncthreads();
        for (int k = 0; k < DEEP; k++)
            for (int i = 0; i < OWN; i++)
                for (int j = 0; j < OWN; j++)
                    sum[i][j] += a_tile[y + i][k] * b_tile[k][x + j];
        __syncthreads();
    }
    for (int i = 0; i < OWN; i++)
        for (int j = 0; j < OWN; j++)
            c[(top + y + i) * n + left + x + j] = sum[i][j];
    note_finish(order);
}

dim3 launch_simple(GemmCall call, Gemm gemm) {
    void (*const kernels[])(const float *, const float *, float *, int, unsigned *) = {
        multiply_naive, multiply_coalesced, multiply_shared, multiply_registers};
    int tile = gemm == GEMM_REGISTERS ? WIDE : TILE, threads = gemm == GEMM_REGISTERS ? WIDE_THREADS : TILE;
    note_launch("the multiply", (const void *)kernels[gemm], threads * threads);
    kernels[gemm]<<<dim3(call.n / tile, call.n / tile), dim3(threads, threads), 0, call.stream>>>(
        call.a, call.b, call.c, call.n, call.order);
    return dim3(tile, tile);
}
