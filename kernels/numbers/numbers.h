// The three types that sums and maps come in, their random inputs, and the judge of a sum.
#pragma once

#include <string.h>

#include "base/error.h"

C_API_BEGIN

typedef enum { NUMBER_INT, NUMBER_FLOAT, NUMBER_DOUBLE, NUMBER_TYPES } NumberType;

SHARED size_t number_size(NumberType type) {
    return type == NUMBER_DOUBLE ? 8 : 4;
}

SHARED uint32_t random_word(size_t i) {
    return hash32((uint32_t)i + (uint32_t)((uint64_t)i >> 32));
}

// Ints take the whole range. The others are whole numbers of steps in [0, 1), so their true sum is known.
SHARED int random_int(size_t i) {
    return (int)random_word(i);
}

SHARED float random_float(size_t i) {
    return (float)(int)(random_word(i) >> 8) * 0x1p-24f;
}

SHARED int64_t random_double_steps(size_t i) {
    return (int64_t)random_word(i) << 21 | hash32(random_word(i)) >> 11;
}

SHARED double random_double(size_t i) {
    return (double)random_double_steps(i) * 0x1p-53;
}

// Input i of n whose sum is exact in any order: whole numbers from 1 to 4. A float counts only up to 2^24, so
// in a long array just about 2^20 of them are not zero. Both ends are kept whole, since mistakes gather
// there.
SHARED int exact_input(NumberType type, size_t i, size_t n) {
    const size_t end = 4096;
    uint32_t word = random_word(i);
    bool drawn = (uint64_t)(word >> 8) * n < (uint64_t)1 << (24 + 20); // with a chance of 2^20 / n
    return type != NUMBER_FLOAT || drawn || i < end || n - i <= end ? 1 + (int)(word & 3) : 0;
}

// Random inputs are timed, and show how rounding drifts. Exact inputs show a single lost element.
typedef enum { INPUTS_RANDOM, INPUTS_EXACT, INPUT_KINDS } Inputs;

SHARED void set_input(void *numbers, NumberType type, Inputs inputs, size_t i, size_t n) {
    bool exact = inputs == INPUTS_EXACT;
    if (type == NUMBER_INT)
        ((int *)numbers)[i] = exact ? exact_input(type, i, n) : random_int(i);
    else if (type == NUMBER_FLOAT)
        ((float *)numbers)[i] = exact ? (float)exact_input(type, i, n) : random_float(i);
    else
        ((double *)numbers)[i] = exact ? exact_input(type, i, n) : random_double(i);
}

void numbers_fill(void *numbers, NumberType type, Inputs inputs, size_t n);

// Random inputs. A refusal where the host has no room. Free it with free.
void *numbers_on_host(NumberType type, size_t n, Error *error);

typedef struct {
    int64_t whole; // of ints
    double real;   // of the others
    double depth;  // the most additions that any one input went through
} Sum;

// From the accumulator that a rung left, once it is on the host.
static inline Sum sum_of_bits(NumberType type, const void *bits, double depth) {
    Sum sum = {0, 0, depth};
    float single;
    memcpy(&single, bits, sizeof single);
    if (type == NUMBER_INT)
        memcpy(&sum.whole, bits, sizeof sum.whole);
    else if (type == NUMBER_DOUBLE)
        memcpy(&sum.real, bits, sizeof sum.real);
    else
        sum.real = single;
    return sum;
}

typedef struct {
    bool ok;
    double error, bound; // relative; ints and exact inputs allow no error
} Judgement;

// Against the true sum of n such inputs. One thread judges at a time.
Judgement judge_sum(NumberType type, Inputs inputs, size_t n, Sum sum);

C_API_END
