// Per-pixel arithmetic: luminance, the median, resampling, the blur and the FAST score.
#pragma once

#include "kernels/flowers/problem/types.h"

// A Packed value is what one min or max works on. On the GPU it holds two pixels, 16 bits each. On the CPU it
// is one pixel, and the compiler packs a vector of them.
#ifdef __CUDACC__
typedef uint32_t Packed;
#define PACKED_MATH static __device__ __forceinline__
#define packed_min __vminu2
#define packed_max __vmaxu2
#else
typedef uint8_t Packed;
#define PACKED_MATH SHARED
SHARED Packed packed_min(Packed a, Packed b) {
    return a < b ? a : b;
}
SHARED Packed packed_max(Packed a, Packed b) {
    return a > b ? a : b;
}
#endif

enum { MEDIAN_RADIUS = 2, BLUR_RADIUS = 3, FAST_RADIUS = 3, FAST_THRESHOLD = 4 };

// The weights are whole 256ths, so that double, float and integers all give the same grey.
SHARED uint8_t luminance(const uint8_t *rgb) {
    return (uint8_t)((uint16_t)(77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8);
}

PACKED_MATH void packed_order(Packed *low, Packed *high) {
    Packed least = packed_min(*low, *high);
    *high = packed_max(*low, *high);
    *low = least;
}

PACKED_MATH void sort5(Packed v[5]) {
    packed_order(&v[0], &v[1]);
    packed_order(&v[3], &v[4]);
    packed_order(&v[2], &v[4]);
    packed_order(&v[2], &v[3]);
    packed_order(&v[0], &v[3]);
    packed_order(&v[0], &v[2]);
    packed_order(&v[1], &v[4]);
    packed_order(&v[1], &v[3]);
    packed_order(&v[1], &v[2]);
}

// The median of a 5×5 window whose columns are sorted already, since neighbours share that work. With the
// rows sorted too, only the three middle diagonals can hold it.
PACKED_MATH Packed median_of_sorted_columns(Packed w[5][5]) {
    UNROLL
    for (int row = 0; row < 5; row++)
        sort5(w[row]);
    Packed low = packed_max(packed_max(w[0][3], w[1][2]), packed_max(w[2][1], w[3][0]));
    Packed high = packed_min(packed_min(w[1][4], w[2][3]), packed_min(w[3][2], w[4][1]));
    Packed middle[5] = {w[0][4], w[1][3], w[2][2], w[3][1], w[4][0]};
    sort5(middle);
    return packed_max(packed_min(low, high), packed_min(packed_max(low, high), middle[2]));
}

PACKED_MATH uint8_t median_of_25(Packed columns[5][5]) {
    Packed window[5][5];
    UNROLL
    for (int c = 0; c < 5; c++) {
        sort5(columns[c]);
        UNROLL
        for (int r = 0; r < 5; r++)
            window[r][c] = columns[c][r];
    }
    return (uint8_t)median_of_sorted_columns(window);
}

// The stretch of source pixels that one resampled pixel averages, in 256ths of a pixel. It is at least a
// pixel wide, which makes enlarging bilinear.
typedef struct {
    int start, width;
    int first, last; // the pixels it touches
} Footprint;

SHARED Footprint footprint(int target, int target_size, int source_size) {
    Footprint f;
    f.width = int_max(256, source_size * 256 / target_size);
    int centre = (2 * target + 1) * source_size * 128 / target_size;
    f.start = int_clamp(centre - f.width / 2, 0, source_size * 256 - f.width);
    f.first = f.start >> 8;
    f.last = (f.start + f.width - 1) >> 8;
    return f;
}

// A footprint's weights add up to exactly 256.
SHARED int footprint_weight(Footprint f, int source) {
    int per_width = (256 << 16) / f.width + 1;
    int before = int_clamp(source * 256 - f.start, 0, f.width);
    int through = int_clamp(source * 256 + 256 - f.start, 0, f.width);
    return (through * per_width >> 16) - (before * per_width >> 16);
}

SHARED uint8_t resampled(uint32_t weighted_sum) {
    return (uint8_t)((weighted_sum + 32768) >> 16);
}

// One direction of the blur under the descriptors. Its weights add up to 16.
SHARED uint16_t blur_taps(uint16_t a, uint16_t b, uint16_t c, uint16_t d, uint16_t e, uint16_t f,
                          uint16_t g) {
    return (uint16_t)(a + g + 2 * (b + f) + 3 * (c + e) + 4 * d);
}

SHARED uint8_t blurred(uint16_t both_directions) {
    return (uint8_t)((uint16_t)(both_directions + 128) >> 8);
}

// Where pixel i of FAST's ring of 16 lies, from the centre.
SHARED int ring_offset(int i, int pitch) {
    const int along[16] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    return along[i] + along[(i + 12) % 16] * pitch;
}

// The highest value that nine neighbours on the ring all reach.
PACKED_MATH Packed brightest_arc(const Packed ring[16]) {
    Packed two[8], four[8], best = 0;
    UNROLL
    for (int i = 0; i < 8; i++)
        two[i] = packed_min(ring[2 * i], ring[2 * i + 1]);
    UNROLL
    for (int i = 0; i < 8; i++)
        four[i] = packed_min(two[i], two[(i + 1) % 8]);
    UNROLL
    for (int i = 0; i < 8; i++) {
        Packed eight = packed_min(four[i], four[(i + 2) % 8]);
        Packed ninth = packed_max(ring[(2 * i + 15) % 16], ring[(2 * i + 8) % 16]);
        best = packed_max(best, packed_min(eight, ninth));
    }
    return best;
}

// By how much an arc is all brighter or all darker than the centre. `inverted_arc` is brightest_arc of
// 255 minus the ring.
SHARED uint8_t fast_score(uint8_t centre, uint8_t arc, uint8_t inverted_arc) {
    uint8_t inverted = (uint8_t)~centre;
    uint8_t brighter = (uint8_t)((arc > centre ? arc : centre) - centre);
    uint8_t darker = (uint8_t)((inverted_arc > inverted ? inverted_arc : inverted) - inverted);
    return brighter > darker ? brighter : darker;
}

#ifdef __CUDACC__
// One register holds a ring pixel and its inverse, so bright and dark arcs are searched together.
PACKED_MATH uint8_t fast_score_at(const uint8_t *centre, int pitch) {
    Packed ring[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        ring[i] = centre[ring_offset(i, pitch)] * 0xffff0001u + 0xff0000u;
    Packed arcs = brightest_arc(ring);
    return fast_score(*centre, (uint8_t)arcs, (uint8_t)(arcs >> 16));
}
#endif

// Of equal neighbours, the first in reading order is the peak.
SHARED bool is_peak(const uint8_t *score, int pitch) {
    uint8_t s = *score;
    return (s > FAST_THRESHOLD) & (s > score[-pitch - 1]) & (s > score[-pitch]) & (s > score[-pitch + 1]) &
           (s > score[-1]) & (s >= score[1]) & (s >= score[pitch - 1]) & (s >= score[pitch]) &
           (s >= score[pitch + 1]);
}
