// Per-pair arithmetic: which nearest neighbours count, and whether they agree on one view of the photo.
#pragma once

#include "kernels/flowers/problem/types.h"

enum {
    MAX_DISTANCE = 64, // bits that may differ in a match
    HYPOTHESES = 256,
    REFITS = 3,
    PARTNER_TRIES = 8,

    // What the first look needs to accept a photo: so many points, in so many places, and so many more for
    // each point of the runner-up.
    SURE_AGREEING = 40,
    SURE_PLACES = 16, // one corner shows up on several levels, so points alone can agree by chance
    SURE_LEAD = 8
};

#define NO_MATCH 0xffffffffu

// A distance above an index, so that min finds the nearest, and the first among equals.
SHARED uint32_t neighbour(uint32_t distance, uint32_t index) {
    return distance << 16 | index;
}

SHARED uint32_t neighbour_distance(uint32_t packed) {
    return packed >> 16;
}

SHARED uint32_t neighbour_index(uint32_t packed) {
    return packed & 0xffff;
}

SHARED void keep_two_nearest(uint32_t *best, uint32_t *second, uint32_t candidate) {
    uint32_t loser = candidate > *best ? candidate : *best;
    *best = candidate < *best ? candidate : *best;
    *second = loser < *second ? loser : *second;
}

// The ratio test, within one photo: so a near-duplicate elsewhere in the database takes nothing away.
SHARED uint32_t clear_match(uint32_t best, uint32_t second) {
    uint32_t distance = neighbour_distance(best);
    return distance < MAX_DISTANCE && 5 * distance < 4 * neighbour_distance(second) ? best : NO_MATCH;
}

SHARED uint32_t vote_of(uint32_t match) {
    return match == NO_MATCH ? 0 : MAX_DISTANCE - neighbour_distance(match);
}

// Orders by amount, and the lower index first among equals.
SHARED uint64_t sort_key(uint32_t amount, int index) {
    return (uint64_t)amount << 32 | (uint32_t)(INT32_MAX - index);
}

SHARED int sort_key_index(uint64_t packed) {
    return INT32_MAX - (int)(uint32_t)packed;
}

// The photos with the most votes, on the host.
static inline void choose_shortlist(const uint32_t *votes, int photo_count, int shortlist[SHORTLIST]) {
    int length = int_min(SHORTLIST, photo_count);
    uint64_t ceiling = UINT64_MAX;
    for (int place = 0; place < length; place++) {
        uint64_t best = 0;
        for (int photo = 0; photo < photo_count; photo++) {
            uint64_t own = sort_key(votes[photo], photo);
            best = own < ceiling && own > best ? own : best;
        }
        shortlist[place] = sort_key_index(best);
        ceiling = best;
    }
}

typedef struct {
    Keypoint query, photo;
} Pair;

// Takes query points to photo points: photo = (matrix × query + shift) / 4096. All zeros is no model.
typedef struct {
    int xx, xy, yx, yy, shift_x, shift_y;
} Model;

// Not squashed flat, within five times the size, and not mirrored: a mirror is undone in the descriptors.
SHARED bool plausible(int64_t xx, int64_t xy, int64_t yx, int64_t yy) {
    const int64_t one = 4096, most = 8 * one;
    if (xx > most || xx < -most || xy > most || xy < -most || yx > most || yx < -most || yy > most ||
        yy < -most)
        return false;
    int64_t area = xx * yy - xy * yx, stretch = xx * xx + xy * xy + yx * yx + yy * yy;
    return 25 * area > one * one && area < 25 * one * one && stretch < 3 * area;
}

// Whether two pairs say the same of how far the picture is turned, to within 27°.
SHARED bool turn_alike(Pair a, Pair b) {
    int a_cos = (a.query.cos * a.photo.cos + a.query.sin * a.photo.sin) >> 4;
    int a_sin = (a.query.cos * a.photo.sin - a.query.sin * a.photo.cos) >> 4;
    int b_cos = (b.query.cos * b.photo.cos + b.query.sin * b.photo.sin) >> 4;
    int b_sin = (b.query.cos * b.photo.sin - b.query.sin * b.photo.cos) >> 4;
    int dot = a_cos * b_cos + a_sin * b_sin, cross = a_cos * b_sin - a_sin * b_cos;
    return 2 * cross < dot && -2 * cross < dot;
}

// Scaling a random number down is faster than taking a remainder.
SHARED Pair draw_pair(const Pair *pairs, int count, uint32_t draw) {
    return pairs[(uint64_t)hash32(draw) * (uint32_t)count >> 32];
}

// Most pairs may be wrong, so a partner is drawn again until it turns like the first. `draw` numbers the
// draws.
SHARED Pair draw_partner(const Pair *pairs, int count, Pair first, uint32_t draw) {
    Pair partner = first;
    for (uint32_t i = 0; i < PARTNER_TRIES; i++) {
        partner = draw_pair(pairs, count, draw * PARTNER_TRIES + i);
        if (turn_alike(first, partner))
            break;
    }
    return partner;
}

// The turn, scale and shift that two pairs imply.
SHARED Model model_of_two(Pair a, Pair b) {
    Model model = {0, 0, 0, 0, 0, 0};
    int64_t qx = b.query.x - a.query.x, qy = b.query.y - a.query.y;
    int64_t px = b.photo.x - a.photo.x, py = b.photo.y - a.photo.y;
    int64_t span = qx * qx + qy * qy;
    if (span < (int64_t)PLACE_SIDE * PLACE_SIDE)
        return model;
    int64_t along = (px * qx + py * qy) * 4096 / span, across = (py * qx - px * qy) * 4096 / span;
    if (!plausible(along, -across, across, along))
        return model;
    model.xx = model.yy = (int)along;
    model.yx = (int)across;
    model.xy = -model.yx;
    model.shift_x = a.photo.x * 4096 - model.xx * a.query.x - model.xy * a.query.y;
    model.shift_y = a.photo.y * 4096 - model.yx * a.query.x - model.yy * a.query.y;
    return model;
}

// In subpixels: wide for a hypothesis (0), which knows no perspective, and narrower after each refit.
SHARED int tolerance_after(int refits) {
    return (12 - 2 * refits) * SUBPIXELS;
}

// The point lands near its partner, and its direction within 34° of the partner's.
SHARED bool agrees(Model m, Pair p, int tolerance) {
    int miss_x = ((m.xx * p.query.x + m.xy * p.query.y + m.shift_x) >> 12) - p.photo.x;
    int miss_y = ((m.yx * p.query.x + m.yy * p.query.y + m.shift_y) >> 12) - p.photo.y;
    int turned_x = (m.xx * p.query.cos + m.xy * p.query.sin) >> 8;
    int turned_y = (m.yx * p.query.cos + m.yy * p.query.sin) >> 8;
    int dot = turned_x * p.photo.cos + turned_y * p.photo.sin;
    int cross = turned_x * p.photo.sin - turned_y * p.photo.cos;
    return (miss_x <= tolerance) & (miss_x >= -tolerance) & (miss_y <= tolerance) & (miss_y >= -tolerance) &
           (3 * cross < 2 * dot) & (-3 * cross < 2 * dot);
}

// The sums of a least-squares fit of photo (u, v) to query (x, y). Integers add up the same in any order.
enum { SUM_N, SUM_X, SUM_Y, SUM_U, SUM_V, SUM_XX, SUM_XY, SUM_YY, SUM_XU, SUM_YU, SUM_XV, SUM_YV, FIT_SUMS };

SHARED void add_to_fit(uint32_t sums[FIT_SUMS], Pair p) {
    uint32_t x = (uint32_t)p.query.x, y = (uint32_t)p.query.y;
    uint32_t u = (uint32_t)p.photo.x, v = (uint32_t)p.photo.y;
    const uint32_t terms[FIT_SUMS] = {1, x, y, u, v, x * x, x * y, y * y, x * u, y * u, x * v, y * v};
    UNROLL
    for (int i = 0; i < FIT_SUMS; i++)
        sums[i] += terms[i];
}

// Times the count squared, and cut down so that a product of two still fits in 64 bits.
SHARED int64_t covariance(const uint32_t s[FIT_SUMS], int product, int a, int b) {
    return ((int64_t)s[SUM_N] * s[product] - (int64_t)s[a] * s[b]) >> (s[SUM_N] > 64 ? 16 : 8);
}

// The affine model that fits the sums best, or `fallback` where they fix no plausible one.
SHARED Model refit(const uint32_t s[FIT_SUMS], Model fallback) {
    int64_t xx = covariance(s, SUM_XX, SUM_X, SUM_X), yy = covariance(s, SUM_YY, SUM_Y, SUM_Y);
    int64_t xy = covariance(s, SUM_XY, SUM_X, SUM_Y);
    int64_t xu = covariance(s, SUM_XU, SUM_X, SUM_U), yu = covariance(s, SUM_YU, SUM_Y, SUM_U);
    int64_t xv = covariance(s, SUM_XV, SUM_X, SUM_V), yv = covariance(s, SUM_YV, SUM_Y, SUM_V);
    int64_t determinant = xx * yy - xy * xy, n = s[SUM_N];
    if (n < 3 || determinant <= 0)
        return fallback;
    int64_t a = (xu * yy - yu * xy) * 4096 / determinant, b = (yu * xx - xu * xy) * 4096 / determinant;
    int64_t c = (xv * yy - yv * xy) * 4096 / determinant, d = (yv * xx - xv * xy) * 4096 / determinant;
    if (!plausible(a, b, c, d))
        return fallback;
    Model model = {(int)a,
                   (int)b,
                   (int)c,
                   (int)d,
                   (int)(((int64_t)s[SUM_U] * 4096 - a * s[SUM_X] - b * s[SUM_Y]) / n),
                   (int)(((int64_t)s[SUM_V] * 4096 - c * s[SUM_X] - d * s[SUM_Y]) / n)};
    return model;
}

// Three pairs also fix a stretch, as of a print that is seen from the side.
SHARED Model model_of_three(Pair a, Pair b, Pair c) {
    uint32_t sums[FIT_SUMS] = {0};
    add_to_fit(sums, a);
    add_to_fit(sums, b);
    add_to_fit(sums, c);
    return refit(sums, model_of_two(a, b));
}

// A model from pairs drawn at random: two for the first HYPOTHESES numbers, and three for any more.
SHARED Model hypothesis(const Pair *pairs, int count, int number) {
    Pair a = draw_pair(pairs, count, ~(uint32_t)number);
    Pair b = draw_partner(pairs, count, a, 2 * (uint32_t)number);
    if (number < HYPOTHESES)
        return model_of_two(a, b);
    return model_of_three(a, b, draw_partner(pairs, count, a, 2 * (uint32_t)number + 1));
}

SHARED bool is_enough(int agreeing, int places) {
    return agreeing >= SURE_AGREEING && places >= SURE_PLACES;
}

// Where the agreeing pair of this rank goes among a verdict's links, or -1 when it is left out.
SHARED int link_slot(int rank, int agreeing) {
    if (agreeing <= MAX_LINKS)
        return rank;
    int slot = rank * MAX_LINKS / agreeing;
    return slot != (rank + 1) * MAX_LINKS / agreeing ? slot : -1;
}

// The features of a mirrored query lie where the mirror shows them. A link goes to the query as it came.
SHARED Link link_of(Pair p, const FeatureSet *query, const FeatureSet *photo, bool mirrored) {
    const int unit = 65536 / SUBPIXELS;
    int query_x = mirrored ? query->width * SUBPIXELS - p.query.x : p.query.x;
    Link link = {(uint16_t)(query_x * unit / query->width), (uint16_t)(p.query.y * unit / query->height),
                 (uint16_t)(p.photo.x * unit / photo->width), (uint16_t)(p.photo.y * unit / photo->height)};
    return link;
}

// The best of the shortlist's verdicts. Photos that share a caption, a logo or a frame all have points that
// agree. So the best must be far ahead of the rest, or else the second look decides.
SHARED const Verdict *best_of_shortlist(const Verdict *verdicts, int length, bool *is_sure) {
    const Verdict *best = verdicts;
    int runner_up_score = 0;
    for (int place = 1; place < length; place++) {
        runner_up_score = int_max(runner_up_score, int_min(verdicts[place].score, best->score));
        best = verdicts[place].score > best->score ? &verdicts[place] : best;
    }
    *is_sure = best->photo != NO_PHOTO && best->score >= SURE_AGREEING + SURE_LEAD * runner_up_score;
    return best;
}
