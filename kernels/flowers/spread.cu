// petalscope rung
// place:   120
// label:   spread
// summary: spreads the check of the matches over the whole GPU
// why:     A block runs on one multiprocessor, so 8 blocks leave most of the GPU idle, however
//          many threads they have.
// change:  Spreading the check
// shrinks: verify
// counter: instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"
#include "kernels/flowers/problem/gpu/ransac.cuh"

// A pair is a corner of the picture and its match in a photo. To verify a photo, 256 guesses
// are made at how it lies in the picture. Each is a hypothesis, and the one that most pairs
// agree with wins. Earlier rungs give a photo one block, which tries all 256.
// But no hypothesis needs another's result.
enum { WARPS = 8, THREADS = WARPS * WARP };

// So here a warp takes one hypothesis, and a photo gets 32 blocks. The lanes share the pairs.
__global__ void __launch_bounds__(THREADS) try_hypotheses(Scratch *scratch) {
    const Pairs *pairs = &scratch->pairs[FIRST_LOOK][blockIdx.y];
    int number = blockIdx.x * WARPS + threadIdx.x / WARP;
    int lane = threadIdx.x % WARP;
    int count = pairs->count;
    Model model = count > 0 ? hypothesis(pairs->pair, count, number) : Model{};
    int tolerance = tolerance_after(0); // the widest, as the model has had no refit yet
    int agreeing = 0;
    for (int i = lane; i < count; i += WARP)
        agreeing += agrees(model, pairs->pair[i], tolerance);
    agreeing = warp_sum(agreeing);
    if (lane == 0)
        scratch->hypotheses[blockIdx.y][number] = {model, agreeing};
}

// Blocks cannot wait for each other, so it takes another kernel to choose the winner.
// A block takes a photo again, and fits the winner closely to the pairs that agree with it.
__global__ void __launch_bounds__(MAX_FEATURES)
    verify_winner(Scratch *scratch, const FeatureSet *photos) {
    const Pairs *pairs = &scratch->pairs[FIRST_LOOK][blockIdx.x];
    const Hypothesis *tried = scratch->hypotheses[blockIdx.x];
    int t = threadIdx.x;

    // A key has the count above the hypothesis's number, so the largest key names the winner.
    uint64_t key = t < HYPOTHESES ? sort_key(tried[t].agreeing, t) : 0;
    int winner = sort_key_index(block_max(key));
    bool agreed = agrees_when_refitted(tried[winner].model, pairs->pair, pairs->count);
    const FeatureSet *query = &scratch->work.features[SET_MAIN];
    write_verdict(&scratch->verdicts[blockIdx.x], agreed, pairs->pair, query,
                  &photos[pairs->photo], pairs->photo);
}

void verify(const GpuRequest *r) {
    Scratch *scratch = r->buffers.scratch;
    int photos = shortlist_length(r); // those with the most votes: eight at most
    collect_shortlist(r, FIRST_LOOK); // a kernel that lists the pairs of each
    try_hypotheses<<<dim3(HYPOTHESES / WARPS, photos), THREADS, 0, r->stream>>>(scratch);
    feature_last_kernel(r); // the code pane gives its registers and occupancy
    verify_winner<<<photos, MAX_FEATURES, 0, r->stream>>>(scratch, r->sets);
}

void configure(Pipeline *pipeline) {
    pipeline->verify = verify;
    pipeline->featured = {STAGES, "trying the hypotheses"};
}
