// The steps that both geometric checks take. A block takes one photo, with a thread for each feature.
#pragma once

#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The photo that comes in this place by votes. Each round finds the best of those below the last.
static __device__ int photo_in_place(const Shortlist &shortlist, const uint32_t *votes, int photo_count,
                                     int place) {
    if (shortlist.chosen)
        return shortlist.photo[place];
    uint64_t ceiling = UINT64_MAX;
    for (int round = 0; round <= place; round++) {
        uint64_t best = 0;
        for (int photo = threadIdx.x; photo < photo_count; photo += MAX_FEATURES) {
            uint64_t own = sort_key(votes[photo], photo);
            best = own < ceiling && own > best ? own : best;
        }
        ceiling = block_max(best);
    }
    return sort_key_index(ceiling);
}

// Each photo point keeps only its nearest query point.
static __device__ int unique_pairs(const FeatureSet *query, const FeatureSet *photo, const uint32_t *matches,
                                   Pair *pairs) {
    __shared__ uint32_t owner[MAX_FEATURES];
    int t = threadIdx.x;
    owner[t] = NO_MATCH;
    __syncthreads();
    if (t < query->count && matches[t] != NO_MATCH)
        atomicMin(&owner[neighbour_index(matches[t])], neighbour(neighbour_distance(matches[t]), t));
    __syncthreads();
    int count;
    int at = block_sum_before(owner[t] != NO_MATCH, &count);
    if (owner[t] != NO_MATCH)
        pairs[at] = Pair{query->points[neighbour_index(owner[t])], photo->points[t]};
    __syncthreads();
    return count;
}

// RANSAC: each hypothesis comes from pairs drawn at random, and the one that most pairs agree with wins.
// Where there are more threads than hypotheses, several share the counting for each.
template <int DRAWN> static __device__ Model best_hypothesis(const Pair *pairs, int count) {
    static_assert(MAX_FEATURES % DRAWN == 0, "each hypothesis has the same number of threads");
    __shared__ uint32_t agreeing[DRAWN];
    __shared__ Model models[DRAWN];
    int t = threadIdx.x;
    int number = t % DRAWN;
    if (t < DRAWN) {
        agreeing[t] = 0;
        models[t] = hypothesis(pairs, count, t);
    }
    __syncthreads();
    Model model = models[number];
    uint32_t own = 0;
    for (int i = t / DRAWN; i < count; i += MAX_FEATURES / DRAWN)
        own += agrees(model, pairs[i], tolerance_after(0));
    atomicAdd(&agreeing[number], own);
    __syncthreads();
    return models[sort_key_index(block_max(sort_key(agreeing[number], number)))];
}

// A least-squares fit to the pairs that count. The block adds up their sums, and one thread solves.
static __device__ Model refit_together(Model model, Pair pair, bool counts) {
    __shared__ uint32_t sums[FIT_SUMS];
    __shared__ Model fitted;
    if (threadIdx.x < FIT_SUMS)
        sums[threadIdx.x] = 0;
    __syncthreads();
    uint32_t own[FIT_SUMS] = {0};
    if (counts)
        add_to_fit(own, pair);
#pragma unroll
    for (int i = 0; i < FIT_SUMS; i++) {
        uint32_t of_warp = warp_sum(own[i]);
        if (threadIdx.x % WARP == 0)
            atomicAdd(&sums[i], of_warp);
    }
    __syncthreads();
    if (threadIdx.x == 0)
        fitted = refit(sums, model);
    __syncthreads();
    return fitted;
}

// Whether this thread's pair agrees with the model that fits the pairs best.
template <int DRAWN> static __device__ bool own_pair_agrees(const Pair *pairs, int count) {
    int t = threadIdx.x;
    Pair pair = t < count ? pairs[t] : Pair{};
    Model model = count ? best_hypothesis<DRAWN>(pairs, count) : Model{};
    for (int refits = 0; refits < REFITS; refits++)
        model = refit_together(model, pair, t < count && agrees(model, pair, tolerance_after(refits)));
    return t < count && agrees(model, pair, tolerance_after(REFITS));
}

// A thread copies a word.
static __device__ void copy_verdict(Verdict *to, const Verdict *from) {
    if (threadIdx.x < sizeof(Verdict) / sizeof(uint32_t))
        ((uint32_t *)to)[threadIdx.x] = ((const uint32_t *)from)[threadIdx.x];
}
