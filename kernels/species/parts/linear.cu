// A linear layer on the tensor cores. It is matmul's `half` rung, with the layer's other steps around the
// product.
#include "kernels/species/parts/linear_sums.cuh"
#include "kernels/species/parts/queue.cuh"
#include "kernels/tensor_cores/barrier.cuh"
#include "kernels/tensor_cores/host.cuh"
#include "kernels/tensor_cores/mma_sync.cuh"
#include "kernels/tensor_cores/tma.cuh"
#include "kernels/tensor_cores/wgmma.cuh"

const int M = WARPGROUP_ROWS;
const int K = 64; // inputs at each step

// A block writes M × N outputs. A product here has only 6 to 24 steps, so starting and ending take as long as
// multiplying. The ring therefore leaves room for two more blocks, which multiply meanwhile.
template <int N, int STAGES> struct Ring {
    Tile<half, M> tokens[STAGES];
    Tile<half, N> weights[STAGES];
    Barrier full[STAGES], empty[STAGES];
};

// The weights do not depend on the kernel before, so the first of them are fetched while that still runs.
template <int N, int STAGES>
__device__ void produce(Ring<N, STAGES> &ring, const CUtensorMap &tokens, const CUtensorMap &weights,
                        int steps, unsigned *gave_up) {
    const int STAGE_BYTES = sizeof ring.tokens[0] + sizeof ring.weights[0];
    int top = (int)blockIdx.y * M, left = (int)blockIdx.x * N;
    for (int s = 0; s < STAGES && s < steps; s++) {
        arrive_expecting(ring.full[s], STAGE_BYTES);
        copy_tile(&ring.weights[s], weights, 0, left, s * K, ring.full[s]);
    }
    wait_for_earlier_kernels();
    for (int step = 0; step < steps; step++) {
        int s = step % STAGES;
        if (step >= STAGES) {
            if (!wait_for(ring.empty[s], step / STAGES - 1, gave_up))
                return;
            arrive_expecting(ring.full[s], STAGE_BYTES);
            copy_tile(&ring.weights[s], weights, 0, left, step * K, ring.full[s]);
        }
        copy_tile(&ring.tokens[s], tokens, 0, top, step * K, ring.full[s]);
    }
}

template <Ending ENDING, int N, int STAGES>
__device__ void consume(Ring<N, STAGES> &ring, LinearOutput out, int steps, unsigned *gave_up) {
    Corner corner = corner_of_lane((int)blockIdx.y * M, (int)blockIdx.x * N);
    float sums[N / 2], deviation[2];
    wait_for_earlier_kernels();
    start_sums<ENDING>(sums, deviation, out, corner);
    pin(sums);
    bool in_time = true;
    for (int step = 0; step < steps; step++) {
        int s = step % STAGES;
        in_time = in_time && wait_for(ring.full[s], step / STAGES, gave_up);
        wgmma_begin();
        UNROLL for (int k = 0; k < K; k += 16) {
            wgmma_f16<B_TURNED>(sums, piece_at(ring.tokens[s], 0, k), piece_at(ring.weights[s], 0, k), true);
        }
        wgmma_commit();
        wgmma_wait<1>();
        if (in_time && step > 0 && threadIdx.x % 32 == 0)
            arrive(ring.empty[(step - 1) % STAGES]);
    }
    wgmma_wait<0>();
    pin(sums);
    end_sums<ENDING>(sums, deviation, out, corner);
}

// One warpgroup consumes, and one more warp holds the producer.
template <Ending ENDING, int N, int STAGES>
__global__ void __launch_bounds__(WARPGROUP + 32, 3)
    linear_with_wgmma(const GRID_CONSTANT CUtensorMap tokens, const GRID_CONSTANT CUtensorMap weights,
                      LinearOutput out, int steps, unsigned *gave_up) {
    if (!COMPILED_FOR_HOPPER)
        return;
    Ring<N, STAGES> &ring = shared_memory_as<Ring<N, STAGES>>();
    if (threadIdx.x < STAGES) {
        init_barrier(ring.full[threadIdx.x], 1);
        init_barrier(ring.empty[threadIdx.x], WARPGROUP / 32); // one lane of each warp
    }
    __syncthreads();
    if (warpgroup_index() == 0)
        consume<ENDING>(ring, out, steps, gave_up);
    else if (threadIdx.x == WARPGROUP)
        produce(ring, tokens, weights, steps, gave_up);
}

template <Ending ENDING, int N, int STAGES>
static void launch_with_wgmma(Queue &queue, Matrix<half> in, const half *weights, LinearOutput out) {
    CUtensorMap tokens_map, weights_map;
    if (!make_tensor_map(&tokens_map, {in.values, sizeof(half), 1, in.rows, in.columns}, M) ||
        !make_tensor_map(&weights_map, {weights, sizeof(half), 1, out.matrix.columns, in.columns}, N)) {
        tensor_core_calls_worked(queue.failure);
        return;
    }
    Grid grid = {dim3(out.matrix.columns / N, ceil_div(in.rows, M)), WARPGROUP + 32, sizeof(Ring<N, STAGES>)};
    queue_launch(queue, WORK_LINEAR, linear_with_wgmma<ENDING, N, STAGES>, grid, tokens_map, weights_map, out,
                 in.columns / K, queue.gave_up);
}

// For a GPU with no wgmma. Each of four warps has 16 rows of a 64 × 64 tile, so its sums lie as wgmma's do.
const int MMA_TILE = 64, MMA_THREADS = 128;

template <Ending ENDING>
__global__ void __launch_bounds__(MMA_THREADS)
    linear_with_mma_sync(Matrix<half> in, const half *weights, LinearOutput out) {
    if (!COMPILED_FOR_MMA)
        return;
    __shared__ __align__(16) half token_tiles[2][MMA_TILE][K + 8], weight_tiles[2][MMA_TILE][K + 8];
    int top = (int)blockIdx.y * MMA_TILE, left = (int)blockIdx.x * MMA_TILE, lane = (int)threadIdx.x % 32;
    auto request = [&](int at, int side) {
        request_tile<MMA_THREADS, K>(token_tiles[side], &in.values[top * in.columns + at], in.columns,
                                     in.rows - top);
        request_tile<MMA_THREADS, K>(weight_tiles[side], &weights[left * in.columns + at], in.columns);
        __pipeline_commit();
    };
    float sums[MMA_TILE / 2], deviation[2];
    request(0, 0);
    start_sums<ENDING>(sums, deviation, out, corner_of_lane(top, left));
    for (int at = 0, side = 0; at < in.columns; at += K, side ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads();
        if (at + K < in.columns)
            request(at + K, side ^ 1);
        UNROLL for (int k = 0; k < K; k += 16) {
            unsigned a[4], b[4];
            load_fragment(a, &token_tiles[side][threadIdx.x / 32 * 16 + lane % 16][k + lane / 16 * 8]);
            UNROLL for (int j = 0; j < MMA_TILE; j += 16) {
                load_fragment(b, &weight_tiles[side][j + lane / 16 * 8 + lane % 8][k + lane / 8 % 2 * 8]);
                mma_f16(&sums[j / 2], a, &b[0]);
                mma_f16(&sums[j / 2 + 4], a, &b[2]);
            }
        }
    }
    end_sums<ENDING>(sums, deviation, out, corner_of_lane(top, left));
}

// Wide tiles reuse more, but a few pictures have too few of them to fill the GPU.
template <Ending ENDING>
static void launch(Queue &queue, Matrix<half> in, const half *weights, LinearOutput out) {
    int narrow_tiles = ceil_div(in.rows, M) * (out.matrix.columns / 64);
    if (!queue.has_wgmma)
        queue_launch(queue, WORK_LINEAR, linear_with_mma_sync<ENDING>,
                     {dim3(out.matrix.columns / MMA_TILE, ceil_div(in.rows, MMA_TILE)), MMA_THREADS}, in,
                     weights, out);
    else if (narrow_tiles > 3 * queue.multiprocessors)
        launch_with_wgmma<ENDING, 128, 3>(queue, in, weights, out);
    else
        launch_with_wgmma<ENDING, 64, 4>(queue, in, weights, out);
}

void multiply(Queue &queue, Matrix<half> in, const Linear &linear, Matrix<half> out) {
    launch<STORE>(queue, in, linear.halves, {out});
}

void linear(Queue &queue, Matrix<half> in, const Linear &weights, Matrix<half> out, Moments *moments) {
    launch<STORE>(queue, in, weights.halves, {out, weights.bias, moments});
}

void linear_gelu(Queue &queue, Matrix<half> in, const Linear &weights, Matrix<half> out, Moments *moments) {
    launch<STORE_GELU>(queue, in, weights.halves, {out, weights.bias, moments});
}

void add_linear(Queue &queue, Matrix<half> in, const Linear &weights, Matrix<half> x, Moments *moments) {
    launch<ADD_TO_TOKENS>(queue, in, weights.halves, {x, weights.bias, moments});
}
