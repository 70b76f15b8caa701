// The geometric check on the GPU: do the matches agree on one view of the photo? A block takes one photo of
// the shortlist, and a thread takes one feature.
#include "kernels/flowers/problem/gpu/ransac.cuh"

__global__ void __launch_bounds__(MAX_FEATURES)
    verify(Scratch *scratch, const FeatureSet *photos, int photo_count, const int *numbers,
           const uint32_t *matches, const uint32_t *votes, Shortlist shortlist) {
    __shared__ __align__(16) Pair pairs[MAX_FEATURES];
    int index = photo_in_place(shortlist, votes, photo_count, blockIdx.x);
    const FeatureSet *query = &scratch->work.features[0];
    int count = unique_pairs(query, &photos[index], matches + (size_t)index * MAX_FEATURES, pairs);
    bool agreed = own_pair_agrees<HYPOTHESES>(pairs, count);
    write_verdict(&scratch->verdicts[blockIdx.x], agreed, pairs, query, &photos[index],
                  number_of(index, numbers));
}

void verify_shortlist(const GpuRequest *r) {
    Buffers b = r->buffers;
    verify<<<shortlist_length(r), MAX_FEATURES, 0, r->stream>>>(
        b.scratch, r->photos, r->photo_count, r->search.numbers, b.matches, b.votes, r->shortlist);
}

// Puts the pairs of the shortlist aside, for a later kernel. A block takes a photo.
__global__ void __launch_bounds__(MAX_FEATURES)
    collect_pairs(const FeatureSet *query, const FeatureSet *photos, int photo_count, const int *numbers,
                  const uint32_t *matches, const uint32_t *votes, Shortlist shortlist, Pairs *kept) {
    int photo = NO_PHOTO;
    int count = 0;
    if ((int)blockIdx.x < photo_count) {
        int index = photo_in_place(shortlist, votes, photo_count, blockIdx.x);
        photo = number_of(index, numbers);
        count = unique_pairs(query, &photos[index], matches + (size_t)index * MAX_FEATURES,
                             kept[blockIdx.x].pair);
    }
    if (threadIdx.x == 0) {
        kept[blockIdx.x].photo = photo;
        kept[blockIdx.x].count = count;
    }
}

void collect_shortlist(const GpuRequest *r, int try_number) {
    Buffers b = r->buffers;
    collect_pairs<<<SHORTLIST, MAX_FEATURES, 0, r->stream>>>(r->query, r->photos, r->photo_count,
                                                             r->search.numbers, b.matches, b.votes,
                                                             r->shortlist, b.scratch->pairs[try_number]);
}

enum { DECIDE_THREADS = 256 };

// Picks the best of the verdicts, and clears the votes for the next request.
__global__ void __launch_bounds__(DECIDE_THREADS)
    decide(const Verdict *verdicts, int length, Verdict *decided, uint32_t *votes, int photo_count) {
    int t = threadIdx.x;
    bool is_sure;
    const Verdict *best = best_of_shortlist(verdicts, length, &is_sure);
    if (is_sure)
        copy_verdict(decided, best);
    else if (t == 0)
        *decided = Verdict{NO_PHOTO, best->score};
    for (int photo = t; photo < photo_count; photo += DECIDE_THREADS)
        votes[photo] = 0;
}

void decide_verdict(const GpuRequest *r) {
    Buffers b = r->buffers;
    decide<<<1, DECIDE_THREADS, 0, r->stream>>>(b.scratch->verdicts, shortlist_length(r), verdict_of(r),
                                                b.votes, r->photo_count);
}
