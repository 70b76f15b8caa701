// Which of the second look's candidates, if any, the picture shows.
//
// A caption, a logo, a frame or a watermark is found in every photo that has it, and in the same places of
// the query. So a candidate is judged only by its patches in the places where no rival was found.
#pragma once

#include "kernels/flowers/problem/view_math.h"

enum {
    LEAST_FOUND = 12, // patches
    MANY_PHOTOS = 3 // so many rivals that are much alike share a template, and are not versions of one photo
};

typedef struct {
    const Candidate *list;
    int count;
    const Descriptor *outlines; // one for each photo
} Candidates;

// A handful of patches proves less than hundreds, so a few more are counted as missing.
SHARED int percent_of(int found, int in_view) {
    return 100 * found / (in_view + 8);
}

SHARED int percent_found(const Candidate *candidate) {
    return percent_of(candidate->found, candidate->in_view);
}

// A plain background sets no bits of an outline, so the bits that differ are weighed against those set.
SHARED bool are_copies(const Descriptor *outline, const Descriptor *other) {
    int set = 0;
    for (int w = 0; w < DESCRIPTOR_WORDS; w++)
        set += count_bits(outline->word[w] | other->word[w]);
    return 25 * bits_apart(outline, other) <= set;
}

// A watermark lets the photo show through, so it may give pairs that agree and yet no whole patch. What is
// found only in a mirror takes nothing from what is found as it stands.
SHARED bool is_rival(Candidates all, const Candidate *own, const Candidate *other) {
    bool is_found = other->found >= LEAST_FOUND || other->verdict.score >= SURE_AGREEING;
    return is_found && other->verdict.mirrored <= own->verdict.mirrored &&
           !are_copies(&all.outlines[own->verdict.photo], &all.outlines[other->verdict.photo]);
}

// Whether MANY_PHOTOS different photos were found at least half as well as this one.
SHARED bool has_many_rivals(Candidates all, const Candidate *own) {
    int photos[MANY_PHOTOS], count = 0;
    for (int i = 0; i < all.count && count < MANY_PHOTOS; i++) {
        const Candidate *other = &all.list[i];
        bool is_new = is_rival(all, own, other) && 2 * percent_found(other) >= percent_found(own);
        for (int j = 0; j < count; j++)
            is_new = is_new && photos[j] != other->verdict.photo;
        if (is_new)
            photos[count++] = other->verdict.photo;
    }
    return count == MANY_PHOTOS;
}

SHARED bool is_mostly_found(const Candidate *candidate) {
    return candidate->found > 0 && 100 * candidate->in_view >= 40 * candidate->patches &&
           100 * candidate->found >= 55 * candidate->in_view;
}

SHARED bool photo_is_mostly_found(Candidates all, int photo) {
    for (int i = 0; i < all.count; i++)
        if (all.list[i].verdict.photo == photo && is_mostly_found(&all.list[i]))
            return true;
    return false;
}

// Marks the places where rivals were found, and returns whether there are any. Where two or three photos are
// each mostly found, they are versions of one, such as a crop or a brighter print, and no rivals.
SHARED bool find_shared_places(Candidates all, const Candidate *own, uint32_t places[PLACE_ROWS]) {
    bool may_have_versions = is_mostly_found(own) && !has_many_rivals(all, own);
    bool has_rival = false;
    for (int i = 0; i < all.count; i++) {
        const Candidate *other = &all.list[i];
        if (!is_rival(all, own, other) ||
            (may_have_versions && photo_is_mostly_found(all, other->verdict.photo)))
            continue;
        has_rival = true;
        for (int row = 0; row < PLACE_ROWS; row++)
            places[row] |= other->found_places[row];
    }
    return has_rival;
}

// A rival's corners are not quite the same ones, so the eight places around a marked one count too.
SHARED bool is_near(const uint32_t places[PLACE_ROWS], Sighting sighting) {
    uint32_t rows = places[int_max(sighting.row - 1, 0)] | places[sighting.row] |
                    places[int_min(sighting.row + 1, PLACE_ROWS - 1)];
    return (rows | rows << 1 | rows >> 1) >> sighting.column & 1;
}

SHARED bool is_accepted(Candidates all, const Candidate *own) {
    if (own->found < LEAST_FOUND)
        return false;
    uint32_t shared[PLACE_ROWS] = {0};
    bool has_rival = find_shared_places(all, own, shared);
    int found = 0, in_view = 0; // away from the shared places
    for (int i = 0; i < own->patches; i++) {
        Sighting sighting = own->sightings[i];
        if (sighting.result == PATCH_OUT_OF_VIEW || is_near(shared, sighting))
            continue;
        in_view++;
        found += sighting.result == PATCH_FOUND;
    }

    // Some of a mark always escapes its rivals, so more is asked where there are any.
    if (found >= LEAST_FOUND && percent_of(found, in_view) >= (has_rival ? 50 : 35))
        return true;
    // Glare or a hand may hide most of a print, but so many patches do not match by chance.
    if (found >= 10 * LEAST_FOUND && percent_of(found, in_view) >= 25)
        return true;
    // A slide's text may leave its picture only a few patches. They will do if the whole slide is there.
    bool is_all_there = 2 * own->in_view >= own->patches && 100 * own->found >= 95 * own->in_view;
    return is_all_there && found >= 4 && 100 * found >= 80 * in_view;
}

// Orders the accepted candidates, and is 0 for the rest. The share found decides, in steps of 6 %. Versions
// of a photo often tie there, and then the number of pairs that agree decides.
SHARED uint64_t candidate_key(Candidates all, int index) {
    const Candidate *own = &all.list[index];
    if (!is_accepted(all, own))
        return 0;
    int steps = percent_found(own) / 6;
    return sort_key((uint32_t)(steps * (MAX_FEATURES + 1) + own->verdict.score), index);
}

// The first try costs little, since its matches are the first look's. A good find there ends the search.
SHARED bool ends_search(const Candidate *list, uint64_t best_key) {
    return best_key && percent_found(&list[sort_key_index(best_key)]) >= 75;
}
