// The three types that sums and maps come in, their random inputs, and the judge of a sum.
#pragma once

#include "kernels/host/fault.h"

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

// A refusal where the host has no room. Free it with free.
void *numbers_on_host(NumberType type, size_t n, Fault *fault);

typedef struct {
    int64_t whole; // of ints
    double real;   // of the others
    double depth;  // the most additions that any one input went through
} Sum;

typedef struct {
    bool ok;
    double error, bound; // relative; ints must be exact
} Judgement;

// Against the exact sum of the first n inputs. One thread judges at a time.
Judgement judge_sum(NumberType type, size_t n, Sum sum);

C_API_END
