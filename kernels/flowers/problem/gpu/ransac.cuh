// The steps that both geometric checks take. A block takes one photo, with a thread for each feature.
#pragma once

#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The photo that comes in this place by votes. Each round finds the best of those below the last.
inline __device__ int photo_in_place(const Shortlist &shortlist, const uint32_t *votes, int photo_count,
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

// The database's number for one of the photos that were matched. `numbers` is NULL where all were.
inline __device__ int number_of(int photo, const int *numbers) {
    return numbers ? numbers[photo] : photo;
}

// Each photo point keeps only its nearest query point.
inline __device__ int unique_pairs(const FeatureSet *query, const FeatureSet *photo, const uint32_t *matches,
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
template <int DRAWN> inline __device__ Model best_hypothesis(const Pair *pairs, int count) {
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

// From compute capability 8.0, one instruction does what five shuffles did.
inline __device__ uint32_t add_lanes(uint32_t own) {
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(WHOLE_WARP, own);
#else
    return warp_sum(own);
#endif
}

// A least-squares fit to the pairs that count. The block adds up their sums, and one thread solves.
inline __device__ Model refit_together(Model model, Pair pair, bool counts) {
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
        uint32_t of_warp = add_lanes(own[i]);
        if (threadIdx.x % WARP == 0 && of_warp)
            atomicAdd(&sums[i], of_warp);
    }
    __syncthreads();
    if (threadIdx.x == 0)
        fitted = refit(sums, model);
    __syncthreads();
    return fitted;
}

// Whether this thread's pair agrees, once the model has been fitted a few times to the pairs that do.
inline __device__ bool agrees_when_refitted(Model model, const Pair *pairs, int count) {
    int t = threadIdx.x;
    Pair pair = t < count ? pairs[t] : Pair{};
    for (int refits = 0; refits < REFITS; refits++)
        model = refit_together(model, pair, t < count && agrees(model, pair, tolerance_after(refits)));
    return t < count && agrees(model, pair, tolerance_after(REFITS));
}

// Whether this thread's pair agrees with the model that fits the pairs best.
template <int DRAWN> inline __device__ bool own_pair_agrees(const Pair *pairs, int count) {
    return agrees_when_refitted(count ? best_hypothesis<DRAWN>(pairs, count) : Model{}, pairs, count);
}

// The first look's verdict on one photo, given whether this thread's pair agreed.
inline __device__ void write_verdict(Verdict *verdict, bool agreed, const Pair *pairs,
                                     const FeatureSet *query, const FeatureSet *photo, int photo_number) {
    static_assert((int)PLACE_ROWS == WARP, "a warp counts the places");
    __shared__ uint32_t place_rows[PLACE_ROWS];
    int t = threadIdx.x;
    Pair pair = agreed ? pairs[t] : Pair{};
    if (t < PLACE_ROWS)
        place_rows[t] = 0;
    __syncthreads();

    // The pairs that agree must also be spread over the photo. A bit marks each place that has one.
    if (agreed)
        atomicOr(&place_rows[pair.photo.y / PLACE_SIDE], 1u << pair.photo.x / PLACE_SIDE);
    int score;
    int rank = block_sum_before(agreed, &score);
    bool accepted = is_enough(score, warp_sum(__popc(place_rows[t % PLACE_ROWS])));

    if (accepted && agreed && link_slot(rank, score) >= 0)
        verdict->links[link_slot(rank, score)] = link_of(pair, query, photo, false);
    if (t == 0) {
        verdict->photo = accepted ? photo_number : NO_PHOTO;
        verdict->score = score;
        verdict->mirrored = false;
        verdict->link_count = accepted ? int_min(score, MAX_LINKS) : 0;
    }
}

// A thread copies a word.
inline __device__ void copy_verdict(Verdict *to, const Verdict *from) {
    if (threadIdx.x < sizeof(Verdict) / sizeof(uint32_t))
        ((uint32_t *)to)[threadIdx.x] = ((const uint32_t *)from)[threadIdx.x];
}
