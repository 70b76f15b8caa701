// The three types on the GPU.
#pragma once

#include "kernels/device/rig.cuh"
#include "kernels/numbers/numbers.h"

// What a type adds up in. Unsigned, since that is what atomicAdd takes; the bits are the same.
template <typename T> struct Accumulator { typedef T Type; };
template <> struct Accumulator<int> { typedef unsigned long long Type; };

// Calls the function template for that type.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BY_TYPE(type, function) \
    ((type) == NUMBER_INT ? function<int> : (type) == NUMBER_FLOAT ? function<float> : function<double>)

// NOLINTEND(bugprone-macro-parentheses)

static __global__ void fill_with_random(NumberType type, void *numbers, size_t n) {
    size_t i = thread_index();
    if (i < n && type == NUMBER_INT)
        ((int *)numbers)[i] = random_int(i);
    else if (i < n && type == NUMBER_FLOAT)
        ((float *)numbers)[i] = random_float(i);
    else if (i < n)
        ((double *)numbers)[i] = random_double(i);
}

// Reads the accumulator that a kernel left, once it is on the host.
static inline Sum sum_of_bits(NumberType type, const void *bits, double depth) {
    Sum sum = {0, 0, depth};
    if (type == NUMBER_INT)
        sum.whole = *(const int64_t *)bits;
    else
        sum.real = type == NUMBER_FLOAT ? *(const float *)bits : *(const double *)bits;
    return sum;
}
