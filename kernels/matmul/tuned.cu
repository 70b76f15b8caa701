// petalscope rung
// place:   90
// label:   tuned
// summary: wide loads, more sums and double buffering
// why:     Threads seldom wait for memory. They also load four floats at a time from global
//          memory, and keep more sums.
// group:   GPU, kernel alone
// ignores: ranks tile
// change:  Loading while multiplying
// counter: stall_memory bytes_per_load fma_share
// picture: two buffers

#include <cuda_pipeline.h>

// Three ideas, on top of register tiles:
//   Wide loads.        `*(const float4 *)&a[i]` brings four floats with one instruction.
//   Double buffering.  There are two pairs of tiles. The next is fetched while one is in use.
//   More sums.         A thread keeps up to 16 × 8, so 24 values make 128 products.
// The kernel, multiply_tuned, comes after its parts.

// A block writes M × N entries of C, and takes K columns of A at a time. Each thread keeps
// OWN_ROWS × OWN_COLUMNS sums in registers.
const int N = 128;
const int OWN_COLUMNS = 8;

// A is stored turned, so that a thread's rows lie side by side. The four spare columns spread
// its writes over the banks.
template <int M, int K> struct Tiles {
    alignas(16) float a[K][M + 4];
    alignas(16) float b[K][N];
};

// A thread's share of the next tile of A, on its way from global to shared memory.
template <int COUNT> struct Fetched { float4 a[COUNT]; };

// Each load is 16 bytes. B needs no turning, so it is copied straight into shared memory, and
// the thread does not wait for it.
template <int THREADS, int M, int K>
__device__ __forceinline__ auto fetch(Tiles<M, K> &tiles, const float *a, const float *b,
                                      int n) {
    Fetched<M * K / 4 / THREADS> fetched;
    unsigned t = threadIdx.x;
#pragma unroll
    for (int row = 0, i = 0; row < M; row += THREADS / (K / 4), i++)
        fetched.a[i] = *(const float4 *)&a[row * n];
#pragma unroll
    for (int k = 0; k < K; k += THREADS / (N / 4))
        __pipeline_memcpy_async(&tiles.b[k + t / (N / 4)][t % (N / 4) * 4], &b[k * n], 16);
    __pipeline_commit();
    return fetched;
}

template <int M, int K, int COUNT>
__device__ __forceinline__ void complete(Tiles<M, K> &tiles, const Fetched<COUNT> &fetched) {
    int k = threadIdx.x % (K / 4) * 4;
#pragma unroll
    for (int i = 0; i < COUNT; i++) {
        int row = threadIdx.x / (K / 4) + i * (M / COUNT);
        tiles.a[k][row] = fetched.a[i].x;
        tiles.a[k + 1][row] = fetched.a[i].y;
        tiles.a[k + 2][row] = fetched.a[i].z;
        tiles.a[k + 3][row] = fetched.a[i].w;
    }
    __pipeline_wait_prior(0);
    __syncthreads();
}

// The warps lie 2 across, and a warp's lanes 4 down by 8 across. A lane's rows come in fours,
// 16 apart, and its columns in fours, 32 apart. So a warp's reads of shared memory are wide,
// and hit each bank once.
template <int OWN_ROWS> __device__ __forceinline__ int first_row() {
    unsigned warp = threadIdx.x / 32;
    unsigned lane_down = threadIdx.x % 2 + threadIdx.x % 32 / 16 * 2;
    return warp / 2 * 4 * OWN_ROWS + lane_down * 4;
}

__device__ __forceinline__ int first_column() {
    unsigned warp = threadIdx.x / 32;
    unsigned lane_across = threadIdx.x % 16 / 2;
    return warp % 2 * (N / 2) + lane_across * 4;
}

// What a thread needs for one k: its share of a column of A and of a row of B.
template <int OWN_ROWS> struct Slices {
    alignas(16) float a[OWN_ROWS];
    alignas(16) float b[OWN_COLUMNS];
};

template <int OWN_ROWS, int M, int K>
__device__ __forceinline__ Slices<OWN_ROWS> read_slices(const Tiles<M, K> &tiles, int k) {
    Slices<OWN_ROWS> slices;
#pragma unroll
    for (int i = 0; i < OWN_ROWS; i += 4)
        *(float4 *)&slices.a[i] = *(const float4 *)&tiles.a[k][first_row<OWN_ROWS>() + 4 * i];
#pragma unroll
    for (int j = 0; j < OWN_COLUMNS; j += 4)
        *(float4 *)&slices.b[j] = *(const float4 *)&tiles.b[k][first_column() + 8 * j];
    return slices;
}

// It goes to and fro, so that each product shares an operand with the one before.
template <int OWN_ROWS>
__device__ __forceinline__ void add_products(float sum[][OWN_COLUMNS],
                                             const Slices<OWN_ROWS> &slices) {
#pragma unroll
    for (int i = 0; i < OWN_ROWS; i++)
#pragma unroll
        for (int step = 0; step < OWN_COLUMNS; step++) {
            int j = i % 2 ? OWN_COLUMNS - 1 - step : step;
            sum[i][j] += slices.a[i] * slices.b[j];
        }
}

// Registers have banks too, and a product is slower when its operands share one. A float4 must
// lie in four neighbouring registers, which would tie the compiler's hands. Adding 0 makes it
// store copies, so it is free to put the sums themselves wherever suits the products.
template <int OWN_ROWS>
__device__ __forceinline__ void write_sums(float *c, int n, const float sum[][OWN_COLUMNS]) {
    c += first_row<OWN_ROWS>() * n + first_column();
#pragma unroll
    for (int i = 0; i < OWN_ROWS; i++)
#pragma unroll
        for (int j = 0; j < OWN_COLUMNS; j += 4) {
            const float *four = &sum[i][j];
            *(float4 *)&c[(i / 4 * 16 + i % 4) * n + 8 * j] =
                make_float4(four[0] + 0.0f, four[1] + 0.0f, four[2] + 0.0f, four[3] + 0.0f);
        }
}

// While one pair of tiles is multiplied, the next is on its way. While
// one k is added, the next is on its way out of shared memory.
// __launch_bounds__ holds the registers down, so that two blocks fit on a multiprocessor.
template <int M, int K, int OWN_ROWS, int THREADS = M / OWN_ROWS *N / OWN_COLUMNS>
__global__ void __launch_bounds__(THREADS, 2)
    multiply_tuned(const float *__restrict__ a, const float *__restrict__ b,
                   float *__restrict__ c, int n) {
    __shared__ Tiles<M, K> tiles[2];
    unsigned t = threadIdx.x; // a and b move to the first values that this thread fetches
    a += (blockIdx.y * M + t / (K / 4)) * n + t % (K / 4) * 4;
    b += t / (N / 4) * n + blockIdx.x * N + t % (N / 4) * 4;
    float sum[OWN_ROWS][OWN_COLUMNS] = {};
    complete(tiles[0], fetch<THREADS>(tiles[0], a, b, n));
    Slices<OWN_ROWS> now = read_slices<OWN_ROWS>(tiles[0], 0);
    for (int at = K, side = 0; at <= n; at += K, side ^= 1) {
        if (at < n) { // the last fetch is never used
            a += K;
            b += K * n;
        }
        auto fetched = fetch<THREADS>(tiles[side ^ 1], a, b, n);
#pragma unroll
        for (int k = 1; k <= K; k++) {
            if (k == K)
                complete(tiles[side ^ 1], fetched);
            auto coming = read_slices<OWN_ROWS>(tiles[k == K ? side ^ 1 : side], k % K);
            add_products(sum, now);
            now = coming;
        }
    }
    write_sums<OWN_ROWS>(&c[blockIdx.y * M * n + blockIdx.x * N], n, sum);
}

// Large tiles reuse more, but a small matrix has too few of them to fill the GPU.
void multiply(const float *a, const float *b, float *c, int n, int multiprocessors,
              cudaStream_t stream) {
    int large_tiles = (n / 128) * (n / 128);
    if (large_tiles >= 3 * multiprocessors / 2)
        multiply_tuned<128, 8, 16><<<dim3(n / N, n / 128), 128, 0, stream>>>(a, b, c, n);
    else
        multiply_tuned<64, 16, 4><<<dim3(n / N, n / 64), 256, 0, stream>>>(a, b, c, n);
}
