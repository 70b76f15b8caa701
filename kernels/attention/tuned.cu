// petalscope rung
// place:   40
// label:   tuned
// summary: tensor cores, kept busy during the softmax
// why:     Both products go to the tensor cores. While one warpgroup works out its softmax,
//          another has them.
// change:  Using the tensor cores
// needs:   tensor-cores
// counter: tensor_share dram_bytes
// picture: turns

#include "kernels/attention/parts/tuned_with_mma_sync.cuh"
#include "kernels/tensor_cores/attention_steps.cuh"
#include "kernels/tensor_cores/barrier.cuh"
#include "kernels/tensor_cores/hopper.cuh"
#include "kernels/tensor_cores/host.cuh"
#include "kernels/tensor_cores/tma.cuh"
#include "kernels/tensor_cores/wgmma.cuh"

// It is `flash`, with both products on the tensor cores. They are so fast that the softmax
// takes longer than they do, so the two must overlap:
//   Three warpgroups, of 64 queries each, share the tensor cores. They fall into turns.
//   Each starts two products together: its next scores, and its last weights × values. It
//   works out the softmax of those scores while the second product still runs.
// Keys and values come through a ring of stages, which matmul's half.cu explains.
const int GROUPS = 3;
const int QUERIES = GROUPS * WARPGROUP_ROWS;
const int KEYS = 128;
const int STAGES = 4;
const int CONSUMERS = GROUPS * WARPGROUP;
const int PRODUCER_REGISTERS = 24;
const int CONSUMER_REGISTERS = 160;

struct Stage {
    Tile<half, KEYS> keys;
    Tile<half, KEYS> values;
};

struct Ring {
    Tile<half, QUERIES> queries;
    Stage stages[STAGES];
    Barrier full[STAGES];
    Barrier empty[STAGES];
};

// Each of these two starts a product, and does not wait for it.
__device__ void start_scores(float (&scores)[KEYS / 2], const Ring &ring, int group,
                             unsigned step) {
    wgmma_begin();
#pragma unroll
    for (int d = 0; d < D; d += 16)
        wgmma_f16<B_TURNED>(scores, piece_at(ring.queries, group * WARPGROUP_ROWS, d),
                            piece_at(ring.stages[step % STAGES].keys, 0, d), d > 0);
    wgmma_commit();
}

__device__ void start_values(float (&sums)[D / 2], unsigned (&weights)[KEYS / 16][4],
                             const Ring &ring, unsigned step) {
    wgmma_begin();
#pragma unroll
    for (int key = 0; key < KEYS; key += 16)
        wgmma_f16(sums, weights[key / 16], piece_at(ring.stages[step % STAGES].values, key, 0));
    wgmma_commit();
}

__device__ bool wait_for_keys(Ring &ring, unsigned step, int n, unsigned *gave_up) {
    return step * KEYS >= n || wait_for(ring.full[step % STAGES], step / STAGES, gave_up);
}

__device__ void consume(Ring &ring, half *out, int n, unsigned *gave_up) {
    int group = warpgroup_index();
    RunningSoftmax softmax;
    float scores[KEYS / 2];
    float sums[D / 2] = {};
    unsigned weights[KEYS / 16][4];

    bool in_time = wait_for_keys(ring, 0, n, gave_up);
    start_scores(scores, ring, group, 0);
    wgmma_wait<0>();
    pin(scores);
    weigh(scores, n, softmax);
    round_weights(weights, scores);
    pin(weights);
    in_time = in_time && wait_for_keys(ring, 1, n, gave_up);
    unsigned step = 1;
    for (; step * KEYS < n; step++) {
        start_scores(scores, ring, group, step);
        start_values(sums, weights, ring, step - 1);
        wgmma_wait<1>(); // the scores are there
        pin(scores);
        weigh(scores, n - step * KEYS, softmax);
        pin(scores);
        // Waiting here also keeps the compiler from putting off the softmax until the sums.
        in_time = in_time && wait_for_keys(ring, step + 1, n, gave_up);
        wgmma_wait<0>(); // and now the sums
        pin(sums);
        if (in_time && threadIdx.x % 32 == 0)
            arrive(ring.empty[(step - 1) % STAGES]);
        correct(sums, softmax);
        round_weights(weights, scores);
        pin(sums);
        pin(weights);
    }
    start_values(sums, weights, ring, step - 1);
    wgmma_wait<0>();
    pin(sums);
    store_output(out, D, blockIdx.x * QUERIES + threadIdx.x / 32 * 16, n, sums, softmax);
}

// The queries come with the first stage. Rows past the end of a head arrive as zeros.
__device__ void produce(Ring &ring, const CUtensorMap &q, const CUtensorMap &k,
                        const CUtensorMap &v, int n, unsigned *gave_up) {
    int head = blockIdx.y;
    for (int step = 0; step * KEYS < n; step++) {
        int s = step % STAGES;
        if (!wait_for(ring.empty[s], step / STAGES - 1, gave_up))
            return;
        arrive_expecting(ring.full[s], sizeof(Stage) + (step == 0 ? sizeof ring.queries : 0));
        if (step == 0)
            copy_tile(&ring.queries, q, head, blockIdx.x * QUERIES, 0, ring.full[s]);
        copy_tile(&ring.stages[s].keys, k, head, step * KEYS, 0, ring.full[s]);
        copy_tile(&ring.stages[s].values, v, head, step * KEYS, 0, ring.full[s]);
    }
}

__global__ void __launch_bounds__(CONSUMERS + WARPGROUP, 1)
    attend_tuned(const GRID_CONSTANT CUtensorMap q, const GRID_CONSTANT CUtensorMap k,
                 const GRID_CONSTANT CUtensorMap v, half *out, int n, unsigned *gave_up) {
    if (!COMPILED_FOR_HOPPER)
        return;
    Ring &ring = shared_memory_as<Ring>();
    if (threadIdx.x < STAGES) {
        init_barrier(ring.full[threadIdx.x], 1);
        init_barrier(ring.empty[threadIdx.x], CONSUMERS / 32); // one lane of each warp
    }
    __syncthreads();
    if (warpgroup_index() < GROUPS) {
        take_registers<CONSUMER_REGISTERS>();
        consume(ring, &out[(size_t)blockIdx.y * n * D], n, gave_up);
    } else {
        keep_only_registers<PRODUCER_REGISTERS>();
        if (threadIdx.x == CONSUMERS)
            produce(ring, q, k, v, n, gave_up);
    }
}

void attend(const half *q, const half *k, const half *v, half *out, int n, int heads,
            bool has_wgmma, unsigned *gave_up, cudaStream_t stream) {
    if (!has_wgmma) {
        with_mma_sync::attend(q, k, v, out, n, heads, stream);
        return;
    }
    dim3 blocks((n + QUERIES - 1) / QUERIES, heads);
    int registers = CONSUMERS * CONSUMER_REGISTERS + WARPGROUP * PRODUCER_REGISTERS;
    Launch how = {blocks, CONSUMERS + WARPGROUP, sizeof(Ring), stream, registers};
    CUtensorMap q_map, k_map, v_map;
    if (make_tensor_map(&q_map, {q, sizeof(half), heads, n, D}, QUERIES) &&
        make_tensor_map(&k_map, {k, sizeof(half), heads, n, D}, KEYS) &&
        make_tensor_map(&v_map, {v, sizeof(half), heads, n, D}, KEYS))
        launch_kernel(attend_tuned, how, q_map, k_map, v_map, out, n, gave_up);
}
