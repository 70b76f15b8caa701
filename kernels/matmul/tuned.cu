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

// Three ideas, on top of register tiles:
//   Wide loads.        `*(const float4 *)&a[i]` brings four floats with one instruction.
//   Double buffering.  There are two pairs of tiles. The next is fetched while one is in use.
//   More sums.         A thread keeps up to 8 × 8, so 16 values make 64 products.
// The kernel, multiply_tuned, comes after its parts.

// A block of 256 threads writes M × N entries of C, and takes K columns of A at a time.
// Each thread keeps M / 16 rows by 8 columns of sums in registers.
const int THREADS = 256;
const int N = 128;
const int OWN_COLUMNS = 8;

// A is stored turned, so that a thread's rows lie side by side. The four spare columns spread
// its writes over the banks.
template <int M, int K> struct Tiles {
    alignas(16) float a[K][M + 4];
    alignas(16) float b[K][N];
};

// A thread's share of the next tiles, on its way from global to shared memory.
template <int K> struct Fetched {
    float4 a;
    float4 b[K * N / 4 / THREADS];
};

// A float4 is one load of 16 bytes.
template <int K>
__device__ __forceinline__ Fetched<K> fetch(const float *a, const float *b, int n) {
    Fetched<K> fetched;
    int t = threadIdx.x;
    fetched.a = *(const float4 *)&a[t / (K / 4) * n + t % (K / 4) * 4];
#pragma unroll
    for (int i = 0; i < K * N / 4 / THREADS; i++, t += THREADS)
        fetched.b[i] = *(const float4 *)&b[t / (N / 4) * n + t % (N / 4) * 4];
    return fetched;
}

template <int M, int K>
__device__ __forceinline__ void store(Tiles<M, K> &tiles, const Fetched<K> &fetched) {
    static_assert(M * K == 4 * THREADS, "each thread brings one float4 of A");
    int t = threadIdx.x;
    int row = t / (K / 4);
    int k = t % (K / 4) * 4;
    tiles.a[k][row] = fetched.a.x;
    tiles.a[k + 1][row] = fetched.a.y;
    tiles.a[k + 2][row] = fetched.a.z;
    tiles.a[k + 3][row] = fetched.a.w;
#pragma unroll
    for (int i = 0; i < K * N / 4 / THREADS; i++, t += THREADS)
        *(float4 *)&tiles.b[t / (N / 4)][t % (N / 4) * 4] = fetched.b[i];
}

// The warps lie 4 down by 2 across, and a warp's lanes 4 down by 8 across. A lane's rows come
// in fours, 16 apart, and its columns in fours, 32 apart. So a warp's reads of shared memory
// are wide, and hit each bank once.
template <int M> __device__ __forceinline__ int first_row() {
    unsigned warp = threadIdx.x / 32;
    unsigned lane_down = threadIdx.x % 2 + threadIdx.x % 32 / 16 * 2;
    return warp / 2 * (M / 4) + lane_down * 4;
}

__device__ __forceinline__ int first_column() {
    unsigned warp = threadIdx.x / 32;
    unsigned lane_across = threadIdx.x % 16 / 2;
    return warp % 2 * (N / 2) + lane_across * 4;
}

// What a thread needs for one k: its share of a column of A and of a row of B.
template <int M> struct Slices {
    alignas(16) float a[M / 16];
    alignas(16) float b[OWN_COLUMNS];
};

template <int M, int K>
__device__ __forceinline__ Slices<M> read_slices(const Tiles<M, K> &tiles, int k) {
    Slices<M> slices;
#pragma unroll
    for (int i = 0; i < M / 16; i += 4)
        *(float4 *)&slices.a[i] = *(const float4 *)&tiles.a[k][first_row<M>() + 4 * i];
#pragma unroll
    for (int j = 0; j < OWN_COLUMNS; j += 4)
        *(float4 *)&slices.b[j] = *(const float4 *)&tiles.b[k][first_column() + 8 * j];
    return slices;
}

// It goes to and fro, so that each product shares an operand with the one before.
template <int M>
__device__ __forceinline__ void add_products(float sum[][OWN_COLUMNS],
                                             const Slices<M> &slices) {
#pragma unroll
    for (int i = 0; i < M / 16; i++)
#pragma unroll
        for (int step = 0; step < OWN_COLUMNS; step++) {
            int j = i % 2 ? OWN_COLUMNS - 1 - step : step;
            sum[i][j] += slices.a[i] * slices.b[j];
        }
}

template <int M>
__device__ __forceinline__ void write_sums(float *c, int n, const float sum[][OWN_COLUMNS]) {
#pragma unroll
    for (int i = 0; i < M / 16; i++)
#pragma unroll
        for (int j = 0; j < OWN_COLUMNS; j += 4) {
            int row = first_row<M>() + i / 4 * 16 + i % 4;
            float4 four = make_float4(sum[i][j], sum[i][j + 1], sum[i][j + 2], sum[i][j + 3]);
            *(float4 *)&c[row * n + first_column() + 8 * j] = four;
        }
}

// Nothing is waited for. While one pair of tiles is multiplied, the next is on its way into
// registers. While one k is added, the next is on its way out of shared memory.
// __launch_bounds__ holds the registers down, so that two blocks fit on a multiprocessor.
template <int M, int K>
__global__ void __launch_bounds__(THREADS, 2)
    multiply_tuned(const float *__restrict__ a, const float *__restrict__ b,
                   float *__restrict__ c, int n) {
    __shared__ Tiles<M, K> tiles[2];
    a += blockIdx.y * M * n;
    b += blockIdx.x * N;
    float sum[M / 16][OWN_COLUMNS] = {};
    store(tiles[0], fetch<K>(a, b, n));
    __syncthreads();
    Slices<M> now = read_slices(tiles[0], 0);
    for (int at = K, side = 0; at <= n; at += K, side ^= 1) {
        int next = at < n ? at : 0; // the last fetch is never used
        Fetched<K> fetched = fetch<K>(a + next, b + next * n, n);
#pragma unroll
        for (int k = 1; k <= K; k++) {
            if (k == K) {
                store(tiles[side ^ 1], fetched);
                __syncthreads();
            }
            Slices<M> coming = read_slices(tiles[k == K ? side ^ 1 : side], k % K);
            add_products(sum, now);
            now = coming;
        }
    }
    write_sums<M>(&c[blockIdx.y * M * n + blockIdx.x * N], n, sum);
}

// Large tiles reuse more, but a small matrix has too few of them to fill the GPU.
void multiply(const float *a, const float *b, float *c, int n, int multiprocessors,
              cudaStream_t stream) {
    int large_tiles = (n / 128) * (n / 128);
    if (large_tiles >= 3 * multiprocessors / 2)
        multiply_tuned<128, 8><<<dim3(n / N, n / 128), THREADS, 0, stream>>>(a, b, c, n);
    else
        multiply_tuned<64, 16><<<dim3(n / N, n / 64), THREADS, 0, stream>>>(a, b, c, n);
}
