// The second look's own kernels. second_look_math.h says what it tries.
#include "kernels/flowers/problem/gpu/ransac.cuh"

// Replaces the list with the threads' own pairs, where they have one. Returns its new length.
static __device__ int list_pairs(Pair *pairs, bool has_pair, Pair own) {
    int count;
    int at = block_sum_before(has_pair, &count); // its barriers also end all reading of the old list
    if (has_pair)
        pairs[at] = own;
    __syncthreads();
    return count;
}

// A thread adds up one entry of the equations, and then one thread solves them.
static __device__ View fit_view(const Pair *pairs, int count) {
    __shared__ double equations[VIEW_TERMS][VIEW_TERMS + 1];
    __shared__ View view;
    int row = threadIdx.x / (VIEW_TERMS + 1);
    int column = threadIdx.x % (VIEW_TERMS + 1);
    if (row < VIEW_TERMS)
        equations[row][column] = normal_equation(pairs, count, row, column);
    __syncthreads();
    if (threadIdx.x == 0)
        view = solve_view(equations);
    __syncthreads();
    return view;
}

static __device__ void mark_place(Candidate *candidate, Sighting sighting) {
    if (sighting.result == PATCH_FOUND)
        atomicOr(&candidate->found_places[sighting.row], 1u << sighting.column);
}

// A block takes one photo of one try's shortlist. For a stranger, most end after RANSAC.
__global__ void __launch_bounds__(MAX_FEATURES)
    verify_closely(Scratch *scratch, const FeatureSet *sets, int photo_count, const BitTest *tests,
                   const Shape *shape) {
    __shared__ __align__(16) Pair pairs[MAX_FEATURES];
    int t = threadIdx.x;
    Try attempt = try_of(blockIdx.y);
    const Pairs *kept = &scratch->pairs[blockIdx.y][blockIdx.x];
    Candidate *candidate = &scratch->work.candidates[blockIdx.y * SHORTLIST + blockIdx.x];
    Pair own = t < kept->count ? kept->pair[t] : Pair{};
    pairs[t] = own;
    if (t < PLACE_ROWS)
        candidate->found_places[t] = 0;
    __syncthreads();
    int count = list_pairs(pairs, own_pair_agrees<MORE_HYPOTHESES>(pairs, kept->count), own);
    if (count < LEAST_AGREEING) {
        if (t == 0) {
            candidate->verdict = Verdict{NO_PHOTO};
            candidate->patches = candidate->in_view = candidate->found = 0;
        }
        return;
    }

    // Each round fits the view to the pairs, and then finds the pairs afresh with its help.
    const FeatureSet *query = &scratch->work.features[attempt.description];
    const FeatureSet *photo = &sets[(size_t)attempt.photo_set * photo_count + kept->photo];
    View view;
    for (int round = 0; round < VIEW_FITS; round++) {
        view = fit_view(pairs, count);
        int q = t < photo->count
                    ? partner_in_view(view, round, query, photo->points[t], &photo->descriptors[t])
                    : -1;
        count = list_pairs(pairs, q >= 0, q >= 0 ? Pair{query->points[q], photo->points[t]} : Pair{});
    }
    if (t < count && link_slot(t, count) >= 0)
        candidate->verdict.links[link_slot(t, count)] = link_of(pairs[t], query, photo, attempt.mirrored);

    // A thread looks for one patch.
    const FeatureSet *patches =
        &sets[(size_t)patch_set_of(attempt, query, photo) * photo_count + kept->photo];
    Sighting sighting = {PATCH_OUT_OF_VIEW};
    if (t < patches->count)
        sighting = find_patch(scratch->work.smooth, &shape->plan, tests, view, attempt.mirrored,
                              patches->points[t], &patches->descriptors[t]);
    candidate->sightings[t] = sighting;
    mark_place(candidate, sighting);
    if (t < count)
        mark_place(candidate, sighting_at(fine_point(pairs[t].query), shape->plan.level[0], attempt.mirrored,
                                          PATCH_FOUND));
    int in_view = __syncthreads_count(sighting.result != PATCH_OUT_OF_VIEW);
    int found = __syncthreads_count(sighting.result == PATCH_FOUND);
    if (t == 0) {
        candidate->verdict.photo = kept->photo;
        candidate->verdict.score = count;
        candidate->verdict.mirrored = attempt.mirrored;
        candidate->verdict.link_count = int_min(count, MAX_LINKS);
        candidate->patches = patches->count;
        candidate->in_view = in_view;
        candidate->found = found;
    }
}

enum { CHOOSE_THREADS = 128 };
static_assert(ALL_TRIES * (int)SHORTLIST <= CHOOSE_THREADS, "a thread takes a candidate");

// It is 0 if no candidate is accepted.
static __device__ uint64_t best_key(Candidates all) {
    int t = threadIdx.x;
    return block_max(t < all.count ? candidate_key(all, t) : 0);
}

// The CPU stops after a first try that ends the search. Here all have run, and the rest are then ignored.
__global__ void __launch_bounds__(CHOOSE_THREADS)
    choose_candidate(const Candidate *candidates, const Descriptor *outlines, Verdict *decided) {
    uint64_t best = best_key({candidates, SHORTLIST, outlines});
    if (!ends_search(candidates, best))
        best = best_key({candidates, ALL_TRIES * (int)SHORTLIST, outlines});
    if (best)
        copy_verdict(decided, &candidates[sort_key_index(best)].verdict);
}

void judge_candidates(const GpuRequest *r) {
    Scratch *scratch = r->buffers.scratch;
    verify_closely<<<dim3(SHORTLIST, ALL_TRIES), MAX_FEATURES, 0, r->stream>>>(
        scratch, r->sets, r->all_photos, r->tests, r->device_shape);
    choose_candidate<<<1, CHOOSE_THREADS, 0, r->stream>>>(scratch->work.candidates, r->outlines,
                                                          verdict_of(r));
}
