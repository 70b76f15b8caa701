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

// Each member of the pairs has an array of its own, so that the compiler can vectorise the counting.
typedef struct {
    int16_t x[MAX_FEATURES], y[MAX_FEATURES];
    int8_t cos[MAX_FEATURES], sin[MAX_FEATURES];
} PointColumns;

SHARED void set_point(PointColumns *columns, int i, Keypoint point) {
    columns->x[i] = point.x;
    columns->y[i] = point.y;
    columns->cos[i] = point.cos;
    columns->sin[i] = point.sin;
}

SHARED Keypoint get_point(const PointColumns *columns, int i) {
    return (Keypoint){columns->x[i], columns->y[i], columns->cos[i], columns->sin[i]};
}

SHARED Model best_hypothesis(const Pair *pairs, int count, int hypotheses) {
    PointColumns query, photo;
    for (int i = 0; i < count; i++) {
        set_point(&query, i, pairs[i].query);
        set_point(&photo, i, pairs[i].photo);
    }
    uint64_t best = 0;
    for (int number = 0; number < hypotheses; number++) {
        Model model = hypothesis(pairs, count, number);
        uint32_t agreeing = 0;
        int to_count = model.xx != 0 || model.xy != 0 ? count : 0; // nothing agrees with no model
        for (int i = 0; i < to_count; i++)
            agreeing += agrees(model, (Pair){get_point(&query, i), get_point(&photo, i)}, tolerance_after(0));
        best = sort_key(agreeing, number) > best ? sort_key(agreeing, number) : best;
    }
    return hypothesis(pairs, count, sort_key_index(best));
}

SHARED Model fit_model(const Pair *pairs, int count, int hypotheses) {
    Model model = count ? best_hypothesis(pairs, count, hypotheses) : (Model){0};
    for (int refits = 0; refits < REFITS; refits++) {
        uint32_t sums[FIT_SUMS] = {0};
        for (int i = 0; i < count; i++)
            if (agrees(model, pairs[i], tolerance_after(refits)))
                add_to_fit(sums, pairs[i]);
        model = refit(sums, model);
    }
    return model;
}

static int keep_agreeing(Model model, const Pair *pairs, int count, Pair *kept) {
    int agreeing = 0;
    for (int i = 0; i < count; i++)
        if (agrees(model, pairs[i], tolerance_after(REFITS)))
            kept[agreeing++] = pairs[i];
    return agreeing;
}

static int count_places(const Pair *pairs, int count) {
    uint32_t place_rows[PLACE_ROWS] = {0};
    for (int i = 0; i < count; i++)
        place_rows[pairs[i].photo.y / PLACE_SIDE] |= 1u << pairs[i].photo.x / PLACE_SIDE;
    int places = 0;
    for (int row = 0; row < PLACE_ROWS; row++)
        places += __builtin_popcount(place_rows[row]);
    return places;
}

static void add_links(Verdict *verdict, const Pair *agreeing, const FeatureSet *query,
                      const FeatureSet *photo) {
    verdict->link_count = int_min(verdict->score, MAX_LINKS);
    for (int rank = 0; rank < verdict->score; rank++) {
        int slot = link_slot(rank, verdict->score);
        if (slot >= 0)
            verdict->links[slot] = link_of(agreeing[rank], query, photo, verdict->mirrored);
    }
}

Verdict cpu_verify(const FeatureSet *query, const FeatureSet *photo, int photo_index,
                   const uint32_t *matches) {
    Pair pairs[MAX_FEATURES], agreeing[MAX_FEATURES];
    int count = unique_pairs(query, photo, matches, pairs);
    Verdict verdict = {.photo = NO_PHOTO,
                       .score = keep_agreeing(fit_model(pairs, count, HYPOTHESES), pairs, count, agreeing)};
    if (is_enough(verdict.score, count_places(agreeing, verdict.score))) {
        verdict.photo = photo_index;
        add_links(&verdict, agreeing, query, photo);
    }
    return verdict;
}

// Each round fits the view to the pairs, and then finds the pairs afresh with its help.
SHARED View fit_view(const FeatureSet *query, const FeatureSet *photo, Pair *pairs, int *count) {
    View view = {{0}};
    for (int round = 0; round < VIEW_FITS; round++) {
        double equations[VIEW_TERMS][VIEW_TERMS + 1];
        for (int row = 0; row < VIEW_TERMS; row++)
            for (int column = 0; column <= VIEW_TERMS; column++)
                equations[row][column] = normal_equation(pairs, *count, row, column);
        view = solve_view(equations);
        *count = 0;
        for (int p = 0; p < photo->count; p++) {
            int q = partner_in_view(view, round, query, photo->points[p], &photo->descriptors[p]);
            if (q >= 0)
                pairs[(*count)++] = (Pair){query->points[q], photo->points[p]};
        }
    }
    return view;
}

SHARED void mark_place(Candidate *candidate, Sighting sighting) {
    if (sighting.result == PATCH_FOUND)
        candidate->found_places[sighting.row] |= 1u << sighting.column;
}

SHARED void verify_closely(const CpuFrame *frame, Try attempt, const PhotoFeatures *photo, int photo_index,
                           const uint32_t *matches, Candidate *candidate) {
    const FeatureSet *query = &frame->work->features[attempt.description];
    Pair pairs[MAX_FEATURES], agreeing[MAX_FEATURES];
    int count = unique_pairs(query, &photo->set[attempt.photo_set], matches, pairs);
    int score = keep_agreeing(fit_model(pairs, count, MORE_HYPOTHESES), pairs, count, agreeing);
    *candidate = (Candidate){.verdict = {.photo = NO_PHOTO}};
    if (score < LEAST_AGREEING)
        return;

    View view = fit_view(query, &photo->set[attempt.photo_set], agreeing, &score);
    const FeatureSet *patches = &photo->set[patch_set_of(attempt, query, &photo->set[SET_MAIN])];
    *candidate = (Candidate){{photo_index, score, attempt.mirrored}, .patches = patches->count};
    add_links(&candidate->verdict, agreeing, query, patches);
    for (int i = 0; i < patches->count; i++) {
        Sighting sighting = find_patch(frame->work->smooth, &frame->plan, frame->tests, view,
                                       attempt.mirrored, patches->points[i], &patches->descriptors[i]);
        candidate->sightings[i] = sighting;
        candidate->in_view += sighting.result != PATCH_OUT_OF_VIEW;
        candidate->found += sighting.result == PATCH_FOUND;
        mark_place(candidate, sighting);
    }
    for (int i = 0; i < score; i++)
        mark_place(candidate, sighting_at(fine_point(agreeing[i].query), frame->plan.level[0],
                                          attempt.mirrored, PATCH_FOUND));
}

WITH_VECTORS(cpu_verify_closely, verify_closely,
             (const CpuFrame *frame, Try attempt, const PhotoFeatures *photo, int photo_index,
              const uint32_t *matches, Candidate *candidate),
             (frame, attempt, photo, photo_index, matches, candidate))
