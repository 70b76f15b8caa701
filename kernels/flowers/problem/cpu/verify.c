// The geometric check on the CPU: do the matches agree on one view of the photo?
#include <string.h>

#include "kernels/flowers/problem/cpu/stages.h"
#include "kernels/flowers/problem/match_math.h"

// Each photo point keeps only its nearest query point.
static int unique_pairs(const FeatureSet *query, const FeatureSet *photo, const uint32_t *matches,
                        Pair *pairs) {
    uint32_t owner[MAX_FEATURES];
    memset(owner, 0xff, sizeof owner);
    for (int q = 0; q < query->count; q++) {
        uint32_t claim = neighbour(neighbour_distance(matches[q]), (uint32_t)q);
        if (matches[q] != NO_MATCH && claim < owner[neighbour_index(matches[q])])
            owner[neighbour_index(matches[q])] = claim;
    }
    int count = 0;
    for (int p = 0; p < photo->count; p++)
        if (owner[p] != NO_MATCH)
            pairs[count++] = (Pair){query->points[neighbour_index(owner[p])], photo->points[p]};
    return count;
}

static Model best_hypothesis(const Pair *pairs, int count) {
    uint64_t best = 0;
    for (int number = 0; number < HYPOTHESES; number++) {
        Model model = hypothesis(pairs, count, number);
        uint32_t agreeing = 0;
        for (int i = 0; i < count; i++)
            agreeing += agrees(model, pairs[i], tolerance_after(0));
        best = sort_key(agreeing, number) > best ? sort_key(agreeing, number) : best;
    }
    return hypothesis(pairs, count, sort_key_index(best));
}

Verdict cpu_verify(const FeatureSet *query, const FeatureSet *photo, int photo_index,
                   const uint32_t *matches) {
    Verdict verdict = {.photo = NO_PHOTO};
    Pair pairs[MAX_FEATURES];
    int count = unique_pairs(query, photo, matches, pairs);
    if (count == 0)
        return verdict;

    Model model = best_hypothesis(pairs, count);
    for (int refits = 0; refits < REFITS; refits++) {
        uint32_t sums[FIT_SUMS] = {0};
        for (int i = 0; i < count; i++)
            if (agrees(model, pairs[i], tolerance_after(refits)))
                add_to_fit(sums, pairs[i]);
        model = refit(sums, model);
    }

    uint32_t place_rows[PLACE_ROWS] = {0};
    for (int i = 0; i < count; i++)
        if (agrees(model, pairs[i], tolerance_after(REFITS))) {
            place_rows[pairs[i].photo.y / PLACE_SIDE] |= 1u << pairs[i].photo.x / PLACE_SIDE;
            pairs[verdict.score++] = pairs[i];
        }
    int places = 0;
    for (int row = 0; row < PLACE_ROWS; row++)
        places += __builtin_popcount(place_rows[row]);
    if (!is_accepted(verdict.score, places))
        return verdict;

    verdict.photo = photo_index;
    verdict.link_count = int_min(verdict.score, MAX_LINKS);
    for (int rank = 0; rank < verdict.score; rank++) {
        int slot = link_slot(rank, verdict.score);
        if (slot >= 0)
            verdict.links[slot] = link_of(pairs[rank], query, photo);
    }
    return verdict;
}
