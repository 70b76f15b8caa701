// The second look, for a picture that the first could not name for sure: what is tried.
//
// Each try matches one description of the query with one set of every photo. A few pairs that agree give a
// view of a photo, and the photo's patches are then looked for all over that view. evidence_math.h judges
// what is found.
#pragma once

#include "kernels/flowers/problem/evidence_math.h"

enum {
    MORE_HYPOTHESES = MAX_FEATURES,
    LEAST_AGREEING = 4 // pairs that make a view worth fitting
};

typedef struct {
    int description; // of the query, as description_of numbers them
    int photo_set;   // what it is matched with
    int patch_set;   // what is then looked for
    bool mirrored;
} Try;

// The tries are these, first plain and then mirrored:
//
//     query    photo
//     main     main      as in the first look
//     fine     coarse    a photo that is small in the picture; one try for each band
//     coarse   fine      a close-up of part of a photo; likewise
//
// Last, the coarse sets are matched at each slant, for a print that is seen from the side.
SHARED Try try_of(int number) {
    if (number >= 2 * UPRIGHT_TRIES) {
        Try slanted = {2 * SETS + number - 2 * UPRIGHT_TRIES, SET_COARSE, SET_COARSE, false};
        return slanted;
    }
    bool mirrored = number >= UPRIGHT_TRIES;
    int first = mirrored ? SETS : 0, kind = number % UPRIGHT_TRIES;
    int band = SET_FINE + (kind + FINE_BANDS - 1) % FINE_BANDS;
    Try same_size = {first + SET_MAIN, SET_MAIN, SET_COARSE, mirrored};
    Try far_away = {first + band, SET_COARSE, SET_COARSE, mirrored};
    Try close_up = {first + SET_COARSE, band, band, mirrored};
    return kind == 0 ? same_size : kind <= FINE_BANDS ? far_away : close_up;
}

// Hardly a coarse patch fits into a narrow strip, so there the main ones are looked for.
SHARED int patch_set_of(Try attempt, const FeatureSet *query, const FeatureSet *photo) {
    int narrowest = int_min(int_min(query->width, query->height), int_min(photo->width, photo->height));
    return attempt.photo_set == SET_MAIN && narrowest < WORK_SIDE / 4 ? SET_MAIN : attempt.patch_set;
}
