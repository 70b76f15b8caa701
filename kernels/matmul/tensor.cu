// petalscope rung
// place:   100
// label:   tensor
// summary: tensor cores, with each float split in two
// why:     A tensor core multiplies small matrices in one instruction, but with fewer bits.
//          Three passes are as exact as a float.
// group:   GPU, kernel alone
// ignores: ranks tile
// change:  Using the tensor cores
// needs:   tensor-cores
// spare:   yes
// counter: tensor_share instructions
// picture: tensor core

#include "kernels/matmul/parts/split.cuh"
#include "kernels/matmul/parts/tensor_with_mma_sync.cuh"
#include "kernels/matmul/parts/write_sums.cuh"
#include "kernels/tensor_cores/barrier.cuh"
#include "kernels/tensor_cores/tma.cuh"
#include "kernels/tensor_cores/wgmma.cuh"

// A tensor core keeps 11 bits of a float, so each value is split into a big and a small part.
// Three products of the parts give all but the last bits: small × small is too small to count.
// A tensor core also rounds its sums towards zero, which would add up over thousands of steps.
// So each step starts from zero, and the ordinary cores keep the running sums. Those are
// rounded once for 32 products, which is why the error ends up smaller than a plain kernel's.
template <int N, int PIECES>
__device__ void add_products(float (&sums)[N / 2], const Split<4> (&a)[PIECES],
                             const Tile<float, N> &b_big, const Tile<float, N> &b_small) {
    float step[N / 2];
    wgmma_begin();
#pragma unroll
    for (int i = 0; i < PIECES; i++) { // the small products go first, while the sums are small
        wgmma_tf32(step, a[i].small, piece_at(b_big, 0, 8 * i), i > 0);
        wgmma_tf32(step, a[i].big, piece_at(b_small, 0, 8 * i), true);
    }
#pragma unroll
    for (int i = 0; i < PIECES; i++)
        wgmma_tf32(step, a[i].big, piece_at(b_big, 0, 8 * i), true);
    wgmma_commit();
    wgmma_wait<0>();
    pin(step);
#pragma unroll
    for (int i = 0; i < N / 2; i++)
        sums[i] += step[i];
}

// wgmma reads B from shared memory, and wants it transposed. So B is split beforehand.
__global__ void split_and_turn(const float *b, float *big, float *small, int n) {
    __shared__ float tile[32][33];
    int x = threadIdx.x;
    for (int y = threadIdx.y; y < 32; y += blockDim.y)
        tile[y][x] = b[(blockIdx.y * 32 + y) * n + blockIdx.x * 32 + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += blockDim.y) {
        int i = (blockIdx.x * 32 + y) * n + blockIdx.y * 32 + x;
        big[i] = big_part(tile[x][y]);
        small[i] = tile[x][y] - big_part(tile[x][y]);
    }
}

// The rest feeds the tensor cores, through a ring of stages that half.cu explains. A block
// writes M × N entries of C, and takes K columns of A at each step.
const int M = 128;
const int K = 32;
const int STAGES = 4;
const int CONSUMERS = 2 * WARPGROUP;
const int PRODUCER_REGISTERS = 40;
const int CONSUMER_REGISTERS = 232;

template <int N> struct Stage {
    Tile<float, M> a;
    Tile<float, N> b_big;
    Tile<float, N> b_small;
};

template <int N> struct Ring {
    Stage<N> stages[STAGES];
    Barrier full[STAGES];
    Barrier empty[STAGES];
};

template <int N>
__device__ void produce(Ring<N> &ring, const CUtensorMap &a, const CUtensorMap &b_parts, int n,
                        unsigned *gave_up) {
    for (int step = 0; step < n / K; step++) {
        int s = step % STAGES;
        if (!wait_for(ring.empty[s], step / STAGES - 1, gave_up))
            return;
        arrive_expecting(ring.full[s], sizeof(Stage<N>));
        copy_tile(&ring.stages[s].a, a, 0, blockIdx.y * M, step * K, ring.full[s]);
        copy_tile(&ring.stages[s].b_big, b_parts, 0, blockIdx.x * N, step * K, ring.full[s]);
        copy_tile(&ring.stages[s].b_small, b_parts, 1, blockIdx.x * N, step * K, ring.full[s]);
    }
}

// A is split in registers. While one warpgroup does that, the other has the tensor cores.
template <int N> __device__ void consume(Ring<N> &ring, float *c, int n, unsigned *gave_up) {
    int lane = threadIdx.x % 32;
    int first_row = threadIdx.x / 32 * 16;
    float sums[N / 2] = {};
    bool in_time = true;
    for (int step = 0; step < n / K; step++) {
        Stage<N> &stage = ring.stages[step % STAGES];
        in_time = in_time && wait_for(ring.full[step % STAGES], step / STAGES, gave_up);
        Split<4> a[K / 8];
#pragma unroll
        for (int piece = 0; piece < K / 8; piece++) {
            unsigned bits[4];
            load_fragment(bits, &stage.a.at(first_row + lane % 16, 8 * piece + lane / 16 * 4));
#pragma unroll
            for (int i = 0; i < 4; i++)
                a[piece].set(i, __uint_as_float(bits[i]));
            pin(a[piece].big);
            pin(a[piece].small);
        }
        add_products(sums, a, stage.b_big, stage.b_small);
        if (in_time && lane == 0)
            arrive(ring.empty[step % STAGES]);
    }
    write_sums(&c[(blockIdx.y * M + first_row) * n + blockIdx.x * N], n, sums);
}

template <int N>
__global__ void __launch_bounds__(CONSUMERS + WARPGROUP, 1)
    multiply_tensor(const GRID_CONSTANT CUtensorMap a, const GRID_CONSTANT CUtensorMap b_parts,
                    float *c, int n, unsigned *gave_up) {
    if (!COMPILED_FOR_HOPPER)
        return;
    Ring<N> &ring = shared_memory_as<Ring<N>>();
    if (threadIdx.x < STAGES) {
        init_barrier(ring.full[threadIdx.x], 1);
        init_barrier(ring.empty[threadIdx.x], CONSUMERS / 32);
    }
    __syncthreads();
    if (warpgroup_index() < CONSUMERS / WARPGROUP) {
        take_registers<CONSUMER_REGISTERS>();
        consume(ring, c, n, gave_up);
    } else {
        keep_only_registers<PRODUCER_REGISTERS>();
        if (threadIdx.x == CONSUMERS)
            produce(ring, a, b_parts, n, gave_up);
    }
}

template <int N>
void launch(const float *a, const float *b, float *c, float *spare, int n, unsigned *gave_up,
            cudaStream_t stream) {
    split_and_turn<<<dim3(n / 32, n / 32), dim3(32, 8), 0, stream>>>(b, spare,
                                                                     spare + (size_t)n * n, n);
    int registers = CONSUMERS * CONSUMER_REGISTERS + WARPGROUP * PRODUCER_REGISTERS;
    Launch how = {dim3(n / N, n / M), CONSUMERS + WARPGROUP, sizeof(Ring<N>), stream,
                  registers};
    CUtensorMap a_map, b_map;
    if (make_tensor_map(&a_map, {a, sizeof(float), 1, n, n}, M) &&
        make_tensor_map(&b_map, {spare, sizeof(float), 2, n, n}, N))
        launch_kernel(multiply_tensor<N>, how, a_map, b_map, c, n, gave_up);
}

// A short sum of floats loses so little that the split would lose more. So the smallest
// matrices use the tensor cores' doubles. A warp writes 8 × 8 entries.
__global__ void multiply_in_doubles(const float *a, const float *b, float *c, int n) {
    if (!COMPILED_FOR_MMA)
        return;
    int group = threadIdx.x / 4;
    int place = threadIdx.x % 4;
    int row = blockIdx.y * 8 + group;
    double sums[2] = {};
    for (int k = place; k < n; k += 4)
        mma_f64(sums, a[row * n + k], b[k * n + blockIdx.x * 8 + group]);
    *(float2 *)&c[row * n + blockIdx.x * 8 + 2 * place] = make_float2(sums[0], sums[1]);
}

// Large tiles reuse more, but a small matrix has too few of them to fill the GPU.
// `spare` has room for two more matrices.
void multiply(const float *a, const float *b, float *c, float *spare, int n, bool has_wgmma,
              int multiprocessors, unsigned *gave_up, cudaStream_t stream) {
    int large_tiles = (n / 128) * (n / 128);
    if (n == 128)
        multiply_in_doubles<<<dim3(n / 8, n / 8), 32, 0, stream>>>(a, b, c, n);
    else if (!has_wgmma)
        with_mma_sync::multiply(a, b, c, n, 2 * large_tiles >= 3 * multiprocessors, stream);
    else if (2 * large_tiles > multiprocessors)
        launch<128>(a, b, c, spare, n, gave_up, stream);
    else
        launch<64>(a, b, c, spare, n, gave_up, stream);
}
