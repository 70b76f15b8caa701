// Four-lane arithmetic for points and colours, random numbers and smooth noise.
#pragma once

#include <math.h>
#include <stdint.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

// A point (x, y, z, 0) or a colour in linear light (r, g, b, coverage).
typedef float Vec __attribute__((vector_size(16)));

// Comparing two Vecs gives one of these, with all bits set in the lanes where the test holds.
typedef int32_t Ints __attribute__((vector_size(16)));

#define TURN 6.2831853f
#define GOLDEN_ANGLE 2.3999632f

// Unlike fminf and fmaxf, these are one instruction without -ffast-math.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float x, float low, float high) {
    return lesser(greater(x, low), high);
}

static inline float mix(float a, float b, float t) {
    return a + (b - a) * t;
}

// An S-curve that is 0 at `from` and 1 at `to`, in either order.
static inline float ease(float from, float to, float x) {
    float t = clamp((x - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline Vec vec_all(float x) {
    return (Vec){x, x, x, x};
}

static inline Ints vec_truncate(Vec a) {
    return __builtin_convertvector(a, Ints);
}

static inline Vec vec_from_ints(Ints a) {
    return __builtin_convertvector(a, Vec);
}

static inline Vec vec_select(Ints test, Vec yes, Vec no) {
    return (Vec)(((Ints)yes & test) | ((Ints)no & ~test));
}

#ifdef __SSE__
static inline Vec vec_min(Vec a, Vec b) {
    return _mm_min_ps(a, b);
}

static inline Vec vec_max(Vec a, Vec b) {
    return _mm_max_ps(a, b);
}

static inline Vec vec_sqrt(Vec a) {
    return _mm_sqrt_ps(a);
}

static inline unsigned lane_bits(Ints test) {
    return (unsigned)_mm_movemask_ps((Vec)test);
}
#else
static inline Vec vec_min(Vec a, Vec b) {
    return vec_select(a < b, a, b);
}

static inline Vec vec_max(Vec a, Vec b) {
    return vec_select(a > b, a, b);
}

static inline Vec vec_sqrt(Vec a) {
    return (Vec){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline unsigned lane_bits(Ints test) {
    return (unsigned)((test[0] & 1) | (test[1] & 2) | (test[2] & 4) | (test[3] & 8));
}
#endif

static inline Vec vec_clamp(Vec a, float low, float high) {
    return vec_min(vec_max(a, vec_all(low)), vec_all(high));
}

static inline Vec vec_ease(float from, float to, Vec x) {
    Vec t = vec_clamp((x - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline Vec vec_mix(Vec a, Vec b, float t) {
    return a + (b - a) * t;
}

static inline float vec_dot(Vec a, Vec b) {
    Vec product = a * b;
    return product[0] + product[1] + product[2];
}

static inline Vec vec_cross(Vec a, Vec b) {
    return (Vec){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0};
}

static inline Vec vec_unit(Vec a) {
    return a * (1 / sqrtf(vec_dot(a, a) + 1e-24f));
}

static inline Vec vec_polar(float angle, float radius, float z) {
    return (Vec){radius * cosf(angle), radius * sinf(angle), z, 0};
}

// The painter takes gamma as 2, so that a square root encodes a pixel.
static inline Vec vec_from_hex(uint32_t rgb) {
    Vec encoded = (Vec){(float)(rgb >> 16), (float)(rgb >> 8 & 255), (float)(rgb & 255), 0} / 255;
    return encoded * encoded;
}

// SplitMix64. Draw at most once per expression: C leaves the order of operands to the compiler.
typedef struct {
    uint64_t state;
} Dice;

static inline uint64_t dice_bits(Dice *dice) {
    uint64_t z = dice->state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

static inline float dice_range(Dice *dice, float low, float high) {
    return mix(low, high, (float)(dice_bits(dice) >> 40) * 0x1p-24f);
}

// Four independent values from -1 to 1.
static inline Vec dice_vec(Dice *dice) {
    uint64_t z = dice_bits(dice);
    Vec lanes = {(uint16_t)z, (uint16_t)(z >> 16), (uint16_t)(z >> 32), (uint16_t)(z >> 48)};
    return lanes * 0x1p-15f - 1;
}

enum { NOISE_PERIOD = 64 };

typedef struct {
    Vec lattice[NOISE_PERIOD * NOISE_PERIOD];
} Noise;

static inline Vec noise_cell(const Noise *noise, int x, int y) {
    return noise->lattice[(y & (NOISE_PERIOD - 1)) * NOISE_PERIOD + (x & (NOISE_PERIOD - 1))];
}

// Four independent smooth fields from -1 to 1, with features one unit wide. Needs x, y > -256.
static inline Vec noise_at(const Noise *noise, float x, float y) {
    x += 4 * NOISE_PERIOD;
    y += 4 * NOISE_PERIOD;
    int column = (int)x, row = (int)y;
    float s = x - (float)column, t = y - (float)row;
    s = s * s * (3 - 2 * s);
    t = t * t * (3 - 2 * t);
    return vec_mix(vec_mix(noise_cell(noise, column, row), noise_cell(noise, column + 1, row), s),
                   vec_mix(noise_cell(noise, column, row + 1), noise_cell(noise, column + 1, row + 1), s), t);
}
