// Attention's tuned kernel with mma.sync, fitted to 257 tokens. So few keys and values fit shared memory
// whole.
#include "kernels/species/parts/queue.cuh"
#include "kernels/tensor_cores/attention_steps.cuh"
#include "kernels/tensor_cores/hopper.cuh"
#include "kernels/tensor_cores/mma_sync.cuh"

static_assert(HEAD_WIDTH == D, "the steps are written for heads of 64");

// The keys come in three parts, so that the first is in use while the others arrive.
const int PARTS = 3, PART_KEYS = 96;
const int LAST_PART_KEYS = (TOKENS - 2 * PART_KEYS + 15) / 16 * 16;

template <int WARPS> struct HeadTiles {
    PaddedRow queries[16 * WARPS], keys[PARTS][PART_KEYS], values[PARTS][PART_KEYS];
};

template <int PART, int WARPS>
__device__ __forceinline__ void add_part(const HeadTiles<WARPS> &tiles, bool has_queries,
                                         RunningSoftmax &softmax, float (&sums)[D / 2]) {
    const int KEYS = PART == PARTS - 1 ? LAST_PART_KEYS : PART_KEYS;
    __pipeline_wait_prior(PARTS - 1 - PART);
    __syncthreads();
    if (!has_queries)
        return;
    unsigned queries[D / 16][4], weights[KEYS / 16][4];
    float scores[KEYS / 2] = {};
    load_queries(queries, &tiles.queries[threadIdx.x / 32 * 16]);
    add_scores(scores, queries, tiles.keys[PART]);
    weigh(scores, TOKENS - PART * PART_KEYS, softmax);
    correct(sums, softmax);
    round_weights(weights, scores);
    add_values(sums, weights, tiles.values[PART]);
}

// A block has 16 queries for each of its warps, of one head of one picture.
template <int WARPS>
__global__ void __launch_bounds__(32 * WARPS, 2) attend_halves(const half *qkv, half *out) {
    if (!COMPILED_FOR_MMA)
        return;
    HeadTiles<WARPS> &tiles = shared_memory_as<HeadTiles<WARPS>>();
    int top = (int)blockIdx.x * 16 * WARPS, warp_top = top + (int)threadIdx.x / 32 * 16;
    qkv += blockIdx.z * TOKENS * QKV_WIDTH + blockIdx.y * D;
    wait_for_earlier_kernels();
    request_tile<32 * WARPS, D>(tiles.queries, &qkv[top * QKV_WIDTH], QKV_WIDTH, TOKENS - top);
    UNROLL for (int part = 0; part < PARTS; part++) {
        const half *keys = &qkv[part * PART_KEYS * QKV_WIDTH + TOKEN_WIDTH];
        request_tile<32 * WARPS, D>(tiles.keys[part], keys, QKV_WIDTH, TOKENS - part * PART_KEYS);
        request_tile<32 * WARPS, D>(tiles.values[part], keys + TOKEN_WIDTH, QKV_WIDTH,
                                    TOKENS - part * PART_KEYS);
        __pipeline_commit();
    }
    RunningSoftmax softmax;
    float sums[D / 2] = {};
    add_part<0>(tiles, warp_top < TOKENS, softmax, sums);
    add_part<1>(tiles, warp_top < TOKENS, softmax, sums);
    add_part<2>(tiles, warp_top < TOKENS, softmax, sums);
    store_output(&out[blockIdx.z * TOKENS * TOKEN_WIDTH + blockIdx.y * D], TOKEN_WIDTH, warp_top, TOKENS,
                 sums, softmax);
}

template <int WARPS> static void launch(Queue &queue, Matrix<half> qkv, Matrix<half> out) {
    Grid grid = {dim3(ceil_div(TOKENS, 16 * WARPS), HEADS, qkv.rows / TOKENS), 32 * WARPS,
                 sizeof(HeadTiles<WARPS>)};
    queue_launch(queue, WORK_ATTENTION, attend_halves<WARPS>, grid, qkv.values, out.values);
}

// Each block loads all the keys, so large blocks load less. But a few pictures need small ones to fill the
// GPU.
void attend(Queue &queue, Matrix<half> qkv, Matrix<half> out) {
    if (ceil_div(TOKENS, 64) * HEADS * (qkv.rows / TOKENS) <= queue.multiprocessors)
        launch<4>(queue, qkv, out);
    else
        launch<6>(queue, qkv, out);
}
