// petalscope rung
// place:   112
// label:   half
// summary: 16-bit inputs, and a pipeline of stages
// why:     A tensor core takes FP16 in one pass, at twice TF32's speed. Copies run ahead, so it
//          seldom waits.
// group:   GPU, 16-bit inputs
// ignores: ranks tile
// rival:   tensor
// change:  Rounding the inputs to 16 bits
// needs:   tensor-cores
// inputs:  FP16
// counter: l2_bytes tensor_share
// picture: stages

#include "kernels/matmul/parts/half_with_mma_sync.cuh"
#include "kernels/matmul/parts/write_sums.cuh"
#include "kernels/tensor_cores/barrier.cuh"
#include "kernels/tensor_cores/tma.cuh"
#include "kernels/tensor_cores/wgmma.cuh"

// A block writes M × N entries of C, and takes K columns of A at each step. Its warps have two
// jobs. One thread, the producer, has TMA copy tiles into a ring of stages in shared memory.
// Two warpgroups, the consumers, multiply them with wgmma. Each stage has two barriers:
//   full    the copies have arrived, so the consumers may read it;
//   empty   the consumers have finished, so the producer may fill it again.
const int M = 128;
const int K = 64;
const int STAGES = 4;
const int CONSUMERS = 2 * WARPGROUP;

template <int N> struct Stage {
    Tile<half, M> a;
    Tile<half, K> b[N / 64];
};

template <int N> struct Ring {
    Stage<N> stages[STAGES];
    Barrier full[STAGES];
    Barrier empty[STAGES];
};

// It runs up to four steps ahead, and never touches a value itself.
template <int N>
__device__ void produce(Ring<N> &ring, const CUtensorMap &a, const CUtensorMap &b, int top,
                        int left, int n, unsigned *gave_up) {
    for (int step = 0; step < n / K; step++) {
        int s = step % STAGES;
        if (!wait_for(ring.empty[s], step / STAGES - 1, gave_up))
            return;
        arrive_expecting(ring.full[s], sizeof(Stage<N>));
        copy_tile(&ring.stages[s].a, a, 0, top, step * K, ring.full[s]);
        for (int j = 0; j < N / 64; j++)
            copy_tile(&ring.stages[s].b[j], b, 0, step * K, left + 64 * j, ring.full[s]);
    }
}

// The sums are floats. The very first wgmma sets them, and the others add to them. A step's
// wgmmas are queued before those of the step before have ended.
template <int N> __device__ void consume(Ring<N> &ring, float *c, int n, unsigned *gave_up) {
    int first_row = warpgroup_index() * WARPGROUP_ROWS;
    float sums[N / 2];
    bool in_time = true;
    for (int step = 0; step < n / K; step++) {
        const Stage<N> &stage = ring.stages[step % STAGES];
        in_time = in_time && wait_for(ring.full[step % STAGES], step / STAGES, gave_up);
        wgmma_begin();
#pragma unroll
        for (int k = 0; k < K; k += 16)
            wgmma_f16<B_AS_IT_IS>(sums, piece_at(stage.a, first_row, k),
                                  piece_at(stage.b[0], k, 0), step + k > 0);
        wgmma_commit();
        wgmma_wait<1>(); // the step before has finished with its stage
        if (in_time && step > 0 && threadIdx.x % 32 == 0)
            arrive(ring.empty[(step - 1) % STAGES]);
    }
    wgmma_wait<0>();
    pin(sums);
    write_sums(&c[threadIdx.x / 32 * 16 * n], n, sums);
}

// Blocks that run at the same time should share their tiles of A and B, which L2 then serves.
// So they go down a band of 16 tiles before they move to the right.
__device__ int2 tile_of_block() {
    const int BAND = 16;
    int block = blockIdx.y * gridDim.x + blockIdx.x;
    int band_top = blockIdx.y / BAND * BAND;
    int height = min(BAND, (int)gridDim.y - band_top);
    int in_band = block - band_top * gridDim.x;
    return make_int2(in_band / height, band_top + in_band % height);
}

template <int N>
__global__ void __launch_bounds__(CONSUMERS + 32)
    multiply_half(const GRID_CONSTANT CUtensorMap a, const GRID_CONSTANT CUtensorMap b,
                  float *c, int n, unsigned *gave_up) {
    if (!COMPILED_FOR_HOPPER)
        return;
    Ring<N> &ring = shared_memory_as<Ring<N>>();
    if (threadIdx.x < STAGES) {
        init_barrier(ring.full[threadIdx.x], 1);
        init_barrier(ring.empty[threadIdx.x], CONSUMERS / 32); // one lane of each warp
    }
    __syncthreads();
    int top = tile_of_block().y * M;
    int left = tile_of_block().x * N;
    if (warpgroup_index() < CONSUMERS / WARPGROUP)
        consume(ring, &c[top * n + left], n, gave_up);
    else if (threadIdx.x == CONSUMERS)
        produce(ring, a, b, top, left, n, gave_up);
}

template <int N>
void launch(const half *a, const half *b, float *c, int n, unsigned *gave_up,
            cudaStream_t stream) {
    CUtensorMap a_map, b_map;
    if (make_tensor_map(&a_map, {a, sizeof(half), 1, n, n}, M) &&
        make_tensor_map(&b_map, {b, sizeof(half), 1, n, n}, K))
        launch_kernel(multiply_half<N>,
                      {dim3(n / N, n / M), CONSUMERS + 32, sizeof(Ring<N>), stream}, a_map,
                      b_map, c, n, gave_up);
}

// It takes the widest tiles of which there are enough to keep most of the GPU busy.
void multiply(const half *a, const half *b, float *c, int n, bool has_wgmma,
              int multiprocessors, unsigned *gave_up, cudaStream_t stream) {
    int square_tiles = (n / 128) * (n / 128);
    if (!has_wgmma)
        with_mma_sync::multiply(a, b, c, n, stream);
    else if (n % 256 == 0 && square_tiles > multiprocessors)
        launch<256>(a, b, c, n, gave_up, stream);
    else if (2 * square_tiles > multiprocessors)
        launch<128>(a, b, c, n, gave_up, stream);
    else
        launch<64>(a, b, c, n, gave_up, stream);
}
