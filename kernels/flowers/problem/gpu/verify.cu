// The geometric check on the GPU: do the matches agree on one view of the photo? A block takes one photo of
// the shortlist, and a thread takes one feature.
#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The photo that comes in this place by votes. Each round finds the best of those below the last.
__device__ int photo_in_place(const uint32_t *votes, int photo_count, int place) {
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
__device__ int unique_pairs(const FeatureSet *query, const FeatureSet *photo, const uint32_t *matches,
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

// RANSAC: each hypothesis comes from two pairs drawn at random, and the one that most pairs agree with wins.
// Three threads share the counting for each.
__device__ Model best_hypothesis(const Pair *pairs, int count) {
    __shared__ uint32_t agreeing[HYPOTHESES];
    __shared__ Model models[HYPOTHESES];
    int t = threadIdx.x;
    int number = t % HYPOTHESES;
    if (t < HYPOTHESES) {
        agreeing[t] = 0;
        models[t] = hypothesis(pairs, count, t);
    }
    __syncthreads();
    Model model = models[number];
    uint32_t own = 0;
    for (int i = t / HYPOTHESES; i < count; i += MAX_FEATURES / HYPOTHESES)
        own += agrees(model, pairs[i], tolerance_after(0));
    atomicAdd(&agreeing[number], own);
    __syncthreads();
    return models[sort_key_index(block_max(sort_key(agreeing[number], number)))];
}

// A least-squares fit to the pairs that count. The block adds up their sums, and one thread solves.
__device__ Model refit_together(Model model, Pair pair, bool counts) {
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

__global__ void __launch_bounds__(MAX_FEATURES)
    verify(Scratch *scratch, const FeatureSet *photos, int photo_count, const uint32_t *matches,
           const uint32_t *votes, Shortlist shortlist) {
    __shared__ __align__(16) Pair pairs[MAX_FEATURES];
    __shared__ uint32_t place_rows[PLACE_ROWS];
    int t = threadIdx.x;
    int index =
        shortlist.chosen ? shortlist.photo[blockIdx.x] : photo_in_place(votes, photo_count, blockIdx.x);
    const FeatureSet *query = &scratch->work.features;
    const FeatureSet *photo = &photos[index];
    if (t < PLACE_ROWS)
        place_rows[t] = 0;
    int count = unique_pairs(query, photo, matches + (size_t)index * MAX_FEATURES, pairs);

    Pair pair = t < count ? pairs[t] : Pair{};
    Model model = count ? best_hypothesis(pairs, count) : Model{};
    for (int refits = 0; refits < REFITS; refits++)
        model = refit_together(model, pair, t < count && agrees(model, pair, tolerance_after(refits)));

    // The pairs that agree must also be spread over the photo. A bit marks each place that has one.
    bool agreed = t < count && agrees(model, pair, tolerance_after(REFITS));
    if (agreed)
        atomicOr(&place_rows[pair.photo.y / PLACE_SIDE], 1u << pair.photo.x / PLACE_SIDE);
    int score;
    int rank = block_sum_before(agreed, &score);
    bool accepted = is_accepted(score, warp_sum(__popc(place_rows[t % PLACE_ROWS])));

    Verdict *verdict = &scratch->verdicts[blockIdx.x];
    if (accepted && agreed && link_slot(rank, score) >= 0)
        verdict->links[link_slot(rank, score)] = link_of(pair, query, photo);
    if (t == 0) {
        verdict->photo = accepted ? index : NO_PHOTO;
        verdict->score = score;
        verdict->link_count = accepted ? int_min(score, MAX_LINKS) : 0;
    }
}

enum { DECIDE_THREADS = 256 };

// Picks the best of the verdicts, and clears the votes for the next request.
__global__ void __launch_bounds__(DECIDE_THREADS)
    decide(Scratch *scratch, int shortlist_length, uint32_t *votes, int photo_count) {
    int t = threadIdx.x;
    uint64_t own = t < shortlist_length ? sort_key(verdict_rank(&scratch->verdicts[t]), t) : 0;
    const Verdict *best = &scratch->verdicts[sort_key_index(block_max(own))];
    if (t < (int)(sizeof(Verdict) / sizeof(uint32_t)))
        ((uint32_t *)&scratch->verdict)[t] = ((const uint32_t *)best)[t];
    for (int photo = t; photo < photo_count; photo += DECIDE_THREADS)
        votes[photo] = 0;
}

void verify_shortlist(const GpuRequest *r) {
    static_assert((int)PLACE_ROWS == WARP && MAX_FEATURES % HYPOTHESES == 0, "verify's layout of threads");
    int length = int_min(SHORTLIST, r->photo_count);
    verify<<<length, MAX_FEATURES, 0, r->stream>>>(r->buffers.scratch, r->photos, r->photo_count,
                                                   r->buffers.matches, r->buffers.votes, r->shortlist);
    decide<<<1, DECIDE_THREADS, 0, r->stream>>>(r->buffers.scratch, length, r->buffers.votes, r->photo_count);
}
