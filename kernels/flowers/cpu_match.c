// Hamming matching on the CPU: most of a request's time, so the AVX2 form is written by hand.
#include "kernels/flowers/cpu.h"
#include "kernels/flowers/match_math.h"

#include <string.h>

enum { SLICE = 256, NIBBLES = DESCRIPTOR_BITS / 4 };

static void match_plain(const FeatureSet *query, const FeatureSet *photo, uint32_t *matches) {
    for (int q = 0; q < query->count; q++) {
        uint32_t best = NO_MATCH, second = NO_MATCH;
        uint64_t a[4], b[4];
        memcpy(a, &query->descriptors[q], sizeof a);
        for (int p = 0; p < photo->count; p++) {
            memcpy(b, &photo->descriptors[p], sizeof b);
            uint32_t distance = 0;
            UNROLL for (int i = 0; i < 4; i++) distance += (uint32_t)__builtin_popcountll(a[i] ^ b[i]);
            keep_two_nearest(&best, &second, neighbour(distance, (uint32_t)p));
        }
        matches[q] = clear_match(best, second);
    }
}

static unsigned nibble_of(const Descriptor *descriptor, int n) {
    return descriptor->word[n / 8] >> n % 8 * 4 & 15;
}

void cpu_slice_query(const FeatureSet *query, SlicedQuery *sliced) {
    for (int q = 0; q < query->count; q++)
        for (int n = 0; n < NIBBLES; n++)
            sliced->nibbles[q / SLICE][n][q % SLICE] = (uint8_t)nibble_of(&query->descriptors[q], n);
}

#ifdef __x86_64__
#include <immintrin.h>

enum { VECTORS = SLICE / 32 };

// One byte a query feature. A distance stops at 255, far beyond any that matters.
typedef union {
    __m256i vector[VECTORS];
    uint8_t byte[SLICE];
} SliceBytes;

// Each byte lane is one query feature. The photo's nibble picks a table of 16 distances, and one shuffle
// looks up 32 features in it: no popcount, and no sum across lanes.
HOST_AVX2 static void match_slice(const uint8_t nibbles[NIBBLES][SLICE], int count, const FeatureSet *photo,
                                  uint32_t *matches) {
    uint8_t tables[16][16];
    for (unsigned i = 0; i < 256; i++)
        tables[i / 16][i % 16] = (uint8_t)__builtin_popcount(i / 16 ^ i % 16);
    SliceBytes best, second, index_low = {0}, index_high = {0};
    memset(&best, 255, sizeof best);
    memset(&second, 255, sizeof second);

    for (int p = 0; p < photo->count; p++) {
        __m256i distance[VECTORS] = {0};
        for (int w = 0; w < DESCRIPTOR_WORDS; w++) {
            uint32_t word = photo->descriptors[p].word[w];
            UNROLL for (int i = 0; i < 8; i++, word >>= 4) {
                __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)tables[word & 15]));
                UNROLL for (ptrdiff_t v = 0; v < VECTORS; v++) {
                    __m256i features = _mm256_loadu_si256((const void *)&nibbles[8 * w + i][32 * v]);
                    distance[v] = _mm256_adds_epu8(distance[v], _mm256_shuffle_epi8(table, features));
                }
            }
        }
        __m256i low = _mm256_set1_epi8((char)p), high = _mm256_set1_epi8((char)(p >> 8));
        UNROLL for (int v = 0; v < VECTORS; v++) {
            __m256i nearer = _mm256_min_epu8(best.vector[v], distance[v]);
            __m256i unchanged = _mm256_cmpeq_epi8(nearer, best.vector[v]);
            second.vector[v] =
                _mm256_min_epu8(second.vector[v], _mm256_max_epu8(best.vector[v], distance[v]));
            best.vector[v] = nearer;
            index_low.vector[v] = _mm256_blendv_epi8(low, index_low.vector[v], unchanged);
            index_high.vector[v] = _mm256_blendv_epi8(high, index_high.vector[v], unchanged);
        }
    }
    for (int q = 0; q < count; q++)
        matches[q] = clear_match(neighbour(best.byte[q], index_high.byte[q] * 256u + index_low.byte[q]),
                                 neighbour(second.byte[q], 0));
}
#endif

void cpu_match(const FeatureSet *query, const SlicedQuery *sliced, const FeatureSet *photo,
               uint32_t *matches) {
#ifdef __x86_64__
    if (sliced) {
        for (int first = 0; first < query->count; first += SLICE)
            match_slice(sliced->nibbles[first / SLICE], int_min(SLICE, query->count - first), photo,
                        matches + first);
        return;
    }
#endif
    (void)sliced;
    match_plain(query, photo, matches);
}
