// petalscope rung
// place:   10
// label:   cpu
// summary: threads and vector instructions
// why:     The cores share each stage: take the noise out, find corners, and look for the same
//          corners in every photo.

#include "kernels/flowers/problem/cpu/matching.h"

void match_photo(void *context, int index);
#ifdef __x86_64__
__attribute__((target("avx2,popcnt"))) void match_slice(const uint8_t nibbles[NIBBLES][SLICE],
                                                        int count, const FeatureSet *photo,
                                                        uint32_t *matches);
#endif

// team_run is a parallel loop, like `#pragma omp parallel for schedule(dynamic)`: each thread
// takes the next photo as soon as it is free. The other stages are shared out in the same way,
// in bands of 64 rows.
void match_all_photos(Matching *matching) {
    team_run(matching->team, matching->photo_count, match_photo, matching);
}

// One thread compares the query with one photo, and adds up that photo's votes.
void match_photo(void *context, int index) {
    const Matching *m = (const Matching *)context;
    const FeatureSet *photo = &m->photos[index].set[m->set];
    uint32_t *matches = &m->matches[(size_t)index * MAX_FEATURES];
    int count = m->query->count;
    if (!m->sliced)
        match_without_vectors(m->query, photo, matches);
#ifdef __x86_64__
    for (int q = 0; m->sliced && q < count; q += SLICE) {
        int left = int_min(SLICE, count - q);
        match_slice(m->sliced->nibbles[q / SLICE], left, photo, &matches[q]);
    }
#endif
    uint32_t votes = 0;
    for (int q = 0; q < count; q++)
        votes += vote_of(matches[q]);
    m->votes[index] = votes;
}

// This is the matching, which takes most of the CPU's time. Each byte of a vector belongs to
// one feature of the query. Four bits of the photo's descriptor pick a table of 16 distances,
// and one shuffle looks up 32 features in it: no popcount, and no sum across a vector.
#ifdef __x86_64__
__attribute__((target("avx2,popcnt"))) void match_slice(const uint8_t nibbles[NIBBLES][SLICE],
                                                        int count, const FeatureSet *photo,
                                                        uint32_t *matches) {
    enum { VECTORS = SLICE / 32 };
    uint8_t tables[16][16];
    for (unsigned i = 0; i < 256; i++)
        tables[i / 16][i % 16] = __builtin_popcount(i / 16 ^ i % 16);

    // A distance stops at 255, far beyond any that matters. An index takes two bytes.
    __m256i best[VECTORS], second[VECTORS], index_low[VECTORS], index_high[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        best[v] = second[v] = _mm256_set1_epi8(-1);
        index_low[v] = index_high[v] = _mm256_setzero_si256();
    }

    for (int p = 0; p < photo->count; p++) {
        __m256i distance[VECTORS] = {};
        for (int w = 0; w < DESCRIPTOR_WORDS; w++) {
            uint32_t word = photo->descriptors[p].word[w];
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++, word >>= 4) {
                __m128i half = _mm_loadu_si128((const __m128i *)tables[word & 15]);
                __m256i table = _mm256_broadcastsi128_si256(half);
                const __m256i *row = (const __m256i *)nibbles[8 * w + i];
#pragma GCC unroll 8
                for (int v = 0; v < VECTORS; v++) {
                    __m256i bits = _mm256_shuffle_epi8(table, _mm256_loadu_si256(&row[v]));
                    distance[v] = _mm256_adds_epu8(distance[v], bits);
                }
            }
        }

        // Keep each feature's two smallest distances, and the index of the smallest.
        __m256i low = _mm256_set1_epi8((char)p);
        __m256i high = _mm256_set1_epi8((char)(p >> 8));
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            __m256i nearer = _mm256_min_epu8(best[v], distance[v]);
            __m256i unchanged = _mm256_cmpeq_epi8(nearer, best[v]);
            second[v] = _mm256_min_epu8(second[v], _mm256_max_epu8(best[v], distance[v]));
            best[v] = nearer;
            index_low[v] = _mm256_blendv_epi8(low, index_low[v], unchanged);
            index_high[v] = _mm256_blendv_epi8(high, index_high[v], unchanged);
        }
    }

    for (int q = 0; q < count; q++) {
        uint32_t index = ((uint8_t *)index_high)[q] * 256 + ((uint8_t *)index_low)[q];
        uint32_t nearest = neighbour(((uint8_t *)best)[q], index);
        matches[q] = clear_match(nearest, neighbour(((uint8_t *)second)[q], 0));
    }
}
#endif

// The query is laid out for the vectors once, and then serves every photo.
void match(Matching *matching) {
    if (matching->sliced)
        slice_query(matching->query, matching->sliced);
    match_all_photos(matching);
}
