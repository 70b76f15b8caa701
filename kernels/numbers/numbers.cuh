// The three types on the GPU.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/numbers/numbers.h"

static __global__ void fill_inputs(void *numbers, NumberType type, Inputs inputs, size_t n) {
    if (thread_index() < n)
        set_input(numbers, type, inputs, thread_index(), n);
}
