// FP32 on the ordinary cores, as fast as plain CUDA C goes.
#pragma once

#include "kernels/matmul/gemm.cuh"
#include "kernels/trace/step.cuh"

// A block writes ROWS × COLUMNS of C. A warp's lanes form a grid of 4 × 8, and each writes OWN_ROWS ×
// OWN_COLUMNS in groups of four, so that a warp's reads of shared memory are wide and hit each bank once.
template <int ROWS, int COLUMNS, int DEPTH, int OWN_ROWS, int OWN_COLUMNS, int BLOCKS_AT_ONCE> struct Tiling {
    enum {
        M = ROWS,
        N = COLUMNS,
        K = DEPTH,
        TM = OWN_ROWS,
        TN = OWN_COLUMNS,
        RESIDENT = BLOCKS_AT_ONCE,
        THREADS = M * N / (TM * TN),
        WARPS_ACROSS = N / (8 * TN),
        A_LOADS = M * K / 4 / THREADS,
        B_LOADS = N * K / 4 / THREADS
    };

    // A is turned, so that a thread's rows lie side by side. The spare columns spread its writes over the
    // banks.
    struct Tiles {
        alignas(16) float a[K][M + 4], b[K][N];
    };

    struct Fetched {
        float4 a[A_LOADS], b[B_LOADS];
    };

    static __device__ __forceinline__ Fetched fetch(const float *a, const float *b, int n) {
        Fetched f;
        UNROLL for (int i = 0, t = threadIdx.x; i < A_LOADS; i++, t += THREADS) f.a[i] =
            *(const float4 *)&a[t / (K / 4) * n + t % (K / 4) * 4];
        UNROLL for (int i = 0, t = threadIdx.x; i < B_LOADS; i++, t += THREADS) f.b[i] =
            *(const float4 *)&b[t / (N / 4) * n + t % (N / 4) * 4];
        return f;
    }

    static __device__ __forceinline__ void store(Tiles &tiles, const Fetched &f) {
        UNROLL for (int i = 0, t = threadIdx.x; i < A_LOADS; i++, t += THREADS) {
            int row = t / (K / 4), k = t % (K / 4) * 4;
            tiles.a[k][row] = f.a[i].x;
            tiles.a[k + 1][row] = f.a[i].y;
            tiles.a[k + 2][row] = f.a[i].z;
            tiles.a[k + 3][row] = f.a[i].w;
        }
        UNROLL for (int i = 0, t = threadIdx.x; i < B_LOADS; i++, t += THREADS) *
            (float4 *)&tiles.b[t / (N / 4)][t % (N / 4) * 4] = f.b[i];
    }

    // One step of k: a thread's share of a column of A and a row of B.
    struct Slices {
        alignas(16) float a[TM], b[TN];
    };

    static __device__ __forceinline__ int first_row() {
        return threadIdx.x / 32 / WARPS_ACROSS * 4 * TM + (threadIdx.x % 2 + threadIdx.x % 32 / 16 * 2) * 4;
    }

    static __device__ __forceinline__ int first_column() {
        return threadIdx.x / 32 % WARPS_ACROSS * 8 * TN + threadIdx.x % 16 / 2 * 4;
    }

    static __device__ __forceinline__ Slices slices(const Tiles &tiles, int k) {
        Slices s;
        UNROLL for (int i = 0; i < TM; i += 4) * (float4 *)&s.a[i] =
            *(const float4 *)&tiles.a[k][first_row() + 4 * i];
        UNROLL for (int j = 0; j < TN; j += 4) * (float4 *)&s.b[j] =
            *(const float4 *)&tiles.b[k][first_column() + 8 * j];
        return s;
    }

    // To and fro, so that each product shares an operand with the one before.
    static __device__ __forceinline__ void accumulate(float (&sum)[TM][TN], const Slices &s) {
        UNROLL for (int i = 0; i < TM; i++) UNROLL for (int step = 0; step < TN; step++) {
            int j = i % 2 ? TN - 1 - step : step;
            sum[i][j] += s.a[i] * s.b[j];
        }
    }

    static __device__ __forceinline__ void write(float *c, int n, const float (&sum)[TM][TN]) {
        UNROLL for (int i = 0; i < TM; i++) UNROLL for (int j = 0; j < TN; j += 4) *
            (float4 *)&c[(first_row() + i / 4 * 16 + i % 4) * n + first_column() + 8 * j] =
            make_float4(sum[i][j], sum[i][j + 1], sum[i][j + 2], sum[i][j + 3]);
    }
};

// While one pair of tiles is multiplied, the next is on its way into registers; and while one step of k is
// added, the next is on its way out of shared memory.
template <typename T>
__global__ void __launch_bounds__(T::THREADS, T::RESIDENT)
    multiply_tuned(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c, int n,
                   unsigned *order) {
    __shared__ typename T::Tiles tiles[2];
    a += blockIdx.y * T::M * n;
    b += blockIdx.x * T::N;
    float sum[T::TM][T::TN] = {};
    T::store(tiles[0], T::fetch(a, b, n));
    __syncthreads();
    auto now = T::slices(tiles[0], 0);
    for (int at = T::K, side = 0; at <= n; at += T::K, side ^= 1) {
        int next = at < n ? at : 0;
        auto fetched = T::fetch(a + next, b + next * n, n);
        UNROLL for (int k = 1; k <= T::K; k++) {
            if (k == T::K) {
                T::store(tiles[side ^ 1], fetched);
                __syncthreads();
            }
            auto coming = T::slices(tiles[k == T::K ? side ^ 1 : side], k % T::K);
            T::accumulate(sum, now);
            now = coming;
        }
    }
    T::write(&c[blockIdx.y * T::M * n + blockIdx.x * T::N], n, sum);
    note_finish(order);
}

template <typename T> dim3 launch_tiling(GemmCall call) {
    note_launch("multiply_tuned", (const void *)multiply_tuned<T>, T::THREADS);
    multiply_tuned<T><<<dim3(call.n / T::N, call.n / T::M), T::THREADS, 0, call.stream>>>(
        call.a, call.b, call.c, call.n, call.order);
    return dim3(T::N, T::M);
}
