// The three types on the GPU.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/numbers/numbers.h"

// What a type adds up in. Unsigned, since that is what atomicAdd takes; the bits are the same.
template <typename T> struct Accumulator { typedef T Type; };
template <> struct Accumulator<int> { typedef unsigned long long Type; };

// Calls the function template for that type.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BY_TYPE(type, function) \
    ((type) == NUMBER_INT ? function<int> : (type) == NUMBER_FLOAT ? function<float> : function<double>)

// NOLINTEND(bugprone-macro-parentheses)

static __global__ void fill_inputs(void *numbers, NumberType type, Inputs inputs, size_t n) {
    if (thread_index() < n)
        set_input(numbers, type, inputs, thread_index(), n);
}
