// The geometric check on the GPU: do the matches agree on one view of the photo? A block takes one photo of
// the shortlist, and a thread takes one feature.
#include "kernels/flowers/problem/gpu/ransac.cuh"

__global__ void __launch_bounds__(MAX_FEATURES)
    verify(Scratch *scratch, const FeatureSet *photos, int photo_count, const uint32_t *matches,
           const uint32_t *votes, Shortlist shortlist) {
    __shared__ __align__(16) Pair pairs[MAX_FEATURES];
    __shared__ uint32_t place_rows[PLACE_ROWS];
    int t = threadIdx.x;
    int index = photo_in_place(shortlist, votes, photo_count, blockIdx.x);
    const FeatureSet *query = &scratch->work.features[0];
    const FeatureSet *photo = &photos[index];
    if (t < PLACE_ROWS)
        place_rows[t] = 0;
    int count = unique_pairs(query, photo, matches + (size_t)index * MAX_FEATURES, pairs);
    bool agreed = own_pair_agrees<HYPOTHESES>(pairs, count);
    Pair pair = agreed ? pairs[t] : Pair{};

    // The pairs that agree must also be spread over the photo. A bit marks each place that has one.
    if (agreed)
        atomicOr(&place_rows[pair.photo.y / PLACE_SIDE], 1u << pair.photo.x / PLACE_SIDE);
    int score;
    int rank = block_sum_before(agreed, &score);
    bool accepted = is_enough(score, warp_sum(__popc(place_rows[t % PLACE_ROWS])));

    Verdict *verdict = &scratch->verdicts[blockIdx.x];
    if (accepted && agreed && link_slot(rank, score) >= 0)
        verdict->links[link_slot(rank, score)] = link_of(pair, query, photo, false);
    if (t == 0) {
        verdict->photo = accepted ? index : NO_PHOTO;
        verdict->score = score;
        verdict->mirrored = false;
        verdict->link_count = accepted ? int_min(score, MAX_LINKS) : 0;
    }
}

enum { DECIDE_THREADS = 256 };

// Picks the best of the verdicts, and clears the votes for the next request.
__global__ void __launch_bounds__(DECIDE_THREADS)
    decide(Scratch *scratch, int shortlist_length, uint32_t *votes, int photo_count) {
    int t = threadIdx.x;
    bool is_sure;
    const Verdict *best = best_of_shortlist(scratch->verdicts, shortlist_length, &is_sure);
    if (is_sure)
        copy_verdict(&scratch->verdict, best);
    else if (t == 0)
        scratch->verdict = Verdict{NO_PHOTO, best->score};
    for (int photo = t; photo < photo_count; photo += DECIDE_THREADS)
        votes[photo] = 0;
}

void verify_shortlist(const GpuRequest *r) {
    static_assert((int)PLACE_ROWS == WARP, "a warp counts the places");
    int length = int_min(SHORTLIST, r->photo_count);
    verify<<<length, MAX_FEATURES, 0, r->stream>>>(r->buffers.scratch, r->photos, r->photo_count,
                                                   r->buffers.matches, r->buffers.votes, r->shortlist);
    decide<<<1, DECIDE_THREADS, 0, r->stream>>>(r->buffers.scratch, length, r->buffers.votes, r->photo_count);
}
