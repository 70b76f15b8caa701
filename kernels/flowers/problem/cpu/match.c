// Hamming matching on the CPU: its plain form, and the layout that the vector form reads.
#include "kernels/flowers/problem/cpu/matching.h"

void match_without_vectors(const FeatureSet *query, const FeatureSet *photo, uint32_t *matches) {
    for (int q = 0; q < query->count; q++) {
        uint32_t best = NO_MATCH, second = NO_MATCH;
        uint64_t a[4], b[4];
        memcpy(a, &query->descriptors[q], sizeof a);
        for (int p = 0; p < photo->count; p++) {
            memcpy(b, &photo->descriptors[p], sizeof b);
            uint32_t distance = 0;
            UNROLL
            for (int i = 0; i < 4; i++)
                distance += (uint32_t)__builtin_popcountll(a[i] ^ b[i]);
            keep_two_nearest(&best, &second, neighbour(distance, (uint32_t)p));
        }
        matches[q] = clear_match(best, second);
    }
}

static unsigned nibble_of(const Descriptor *descriptor, int n) {
    return descriptor->word[n / 8] >> n % 8 * 4 & 15;
}

void slice_query(const FeatureSet *query, SlicedQuery *sliced) {
    for (int q = 0; q < query->count; q++)
        for (int n = 0; n < NIBBLES; n++)
            sliced->nibbles[q / SLICE][n][q % SLICE] = (uint8_t)nibble_of(&query->descriptors[q], n);
}
