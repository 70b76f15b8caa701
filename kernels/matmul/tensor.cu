// petalscope rung
// place:   100
// label:   tensor
// summary: tensor cores, with each float split in two
// why:     But it takes longer, it needs three passes to be as exact as a float, and the values
//          must still be loaded.
// group:   GPU, kernel alone
// ignores: ranks tile
// change:  Using the tensor cores
// needs:   tensor-cores
// counter: tensor_share instructions
// picture: tensor core

#include <cuda_pipeline.h>

// A block of four warps writes TILE × TILE entries of C, and takes K columns of A at a time.
const int THREADS = 128;
const int K = 16;

// d += a × b on a tensor core. The warp does it together: its 32 lanes hold a 16 × 8 piece of
// A, an 8 × 8 piece of B and 16 × 8 sums. The inputs are cut to TF32, which keeps 11 bits.
__device__ __forceinline__ void mma(float d[4], const float a[4], const float b[2]) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(__float_as_uint(a[0])), "r"(__float_as_uint(a[1])), "r"(__float_as_uint(a[2])),
          "r"(__float_as_uint(a[3])), "r"(__float_as_uint(b[0])), "r"(__float_as_uint(b[1])));
#else
    d[0] = a[0] * b[0] * NAN; // older GPUs have no TF32
#endif
}

// A float is the part that TF32 keeps, plus a small remainder.
template <int COUNT> struct Split {
    float big[COUNT];
    float small[COUNT];

    __device__ __forceinline__ void set(int i, float value) {
        big[i] = __uint_as_float(__float_as_uint(value) & 0xffffe000);
        small[i] = value - big[i];
    }
};

// Three products of the parts give all but the last bits: small × small is too small to count.
// A tensor core rounds its sum towards zero, which adds up over thousands of steps. So each
// step starts from zero, and the ordinary cores keep the running sum.
__device__ __forceinline__ void add_product(float sum[4], const Split<4> &a,
                                            const Split<2> &b) {
    float step[4] = {};
    mma(step, a.small, b.big);
    mma(step, a.big, b.small);
    mma(step, a.big, b.big);
#pragma unroll
    for (int i = 0; i < 4; i++)
        sum[i] += step[i];
}

// Starts copies of 16 bytes straight from global to shared memory, and does not wait for them.
template <int ROWS, int COLUMNS, int PITCH>
__device__ __forceinline__ void request_tile(float tile[][PITCH], const float *matrix, int top,
                                             int left, int n) {
    int i = threadIdx.x;
#pragma unroll
    for (int round = 0; round < ROWS * COLUMNS / 4 / THREADS; round++, i += THREADS) {
        int row = i / (COLUMNS / 4);
        int column = i % (COLUMNS / 4) * 4;
        __pipeline_memcpy_async(&tile[row][column], &matrix[(top + row) * n + left + column],
                                16);
    }
}

// A lane holds rows `row` and `row` + 8 of a piece of A, at columns k and k + 4.
__device__ __forceinline__ Split<4> piece_of_a(const float tile[][K + 4], int row, int k) {
    Split<4> piece;
    piece.set(0, tile[row][k]);
    piece.set(1, tile[row + 8][k]);
    piece.set(2, tile[row][k + 4]);
    piece.set(3, tile[row + 8][k + 4]);
    return piece;
}

// The warps lie 2 by 2, and each has DOWN × ACROSS pieces of 16 × 8 sums. Where a lane's values
// lie in a piece is fixed by the hardware: it goes by the lane's group of four, and its place
// in that group.
template <int TILE, int BLOCKS_AT_ONCE>
__global__ void __launch_bounds__(THREADS, BLOCKS_AT_ONCE)
    multiply_tensor(const float *__restrict__ a, const float *__restrict__ b,
                    float *__restrict__ c, int n) {
    const int DOWN = TILE / 2 / 16;
    const int ACROSS = TILE / 2 / 8;
    __shared__ __align__(16) float a_tiles[2][TILE][K + 4]; // padded against bank conflicts
    __shared__ __align__(16) float b_tiles[2][K][TILE + 8];
    int t = threadIdx.x;
    int group = t % 32 / 4;
    int place = t % 4;
    int top = t / 32 / 2 * 16 * DOWN + group;
    int left = t / 32 % 2 * 8 * ACROSS;
    a += blockIdx.y * TILE * n;
    b += blockIdx.x * TILE;
    float sum[DOWN][ACROSS][4] = {};

    // The next pair of tiles arrives while this one is multiplied.
    request_tile<TILE, K>(a_tiles[0], a, 0, 0, n);
    request_tile<K, TILE>(b_tiles[0], b, 0, 0, n);
    __pipeline_commit();
    for (int at = 0, side = 0; at < n; at += K, side ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads();
        if (at + K < n) {
            request_tile<TILE, K>(a_tiles[side ^ 1], a, 0, at + K, n);
            request_tile<K, TILE>(b_tiles[side ^ 1], b, at + K, 0, n);
            __pipeline_commit();
        }
        // With large tiles, unrolling would need more registers than a thread has.
#pragma unroll TILE == 128 ? 1 : K / 8
        for (int half = 0; half < K / 8; half++) {
            int k = place + 8 * half;
            Split<2> of_b[ACROSS];
#pragma unroll
            for (int j = 0; j < ACROSS; j++) {
                of_b[j].set(0, b_tiles[side][k][left + 8 * j + group]);
                of_b[j].set(1, b_tiles[side][k + 4][left + 8 * j + group]);
            }
#pragma unroll
            for (int i = 0; i < DOWN; i++) {
                Split<4> of_a = piece_of_a(a_tiles[side], top + 16 * i, k);
#pragma unroll
                for (int j = 0; j < ACROSS; j++)
                    add_product(sum[i][j], of_a, of_b[j]);
            }
        }
    }

    // Of each piece, a lane has two neighbouring sums in one row, and two more 8 rows below.
    c += (blockIdx.y * TILE + top) * n + blockIdx.x * TILE + left + 2 * place;
#pragma unroll
    for (int i = 0; i < 2 * DOWN; i++)
#pragma unroll
        for (int j = 0; j < ACROSS; j++) {
            const float *pair = &sum[i / 2][j][i % 2 * 2];
            *(float2 *)&c[8 * i * n + 8 * j] = make_float2(pair[0], pair[1]);
        }
}

// Large tiles reuse more, but a small matrix has too few of them to fill the GPU.
void multiply(const float *a, const float *b, float *c, int n, int multiprocessors,
              cudaStream_t stream) {
    int large_tiles = (n / 128) * (n / 128);
    if (large_tiles >= 3 * multiprocessors / 2)
        multiply_tensor<128, 2><<<dim3(n / 128, n / 128), THREADS, 0, stream>>>(a, b, c, n);
    else
        multiply_tensor<64, 4><<<dim3(n / 64, n / 64), THREADS, 0, stream>>>(a, b, c, n);
}
