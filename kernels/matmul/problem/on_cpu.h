// The buffers of multiply_on_cpu.
#pragma once

#include "kernels/matmul/problem/matmul.h"

typedef struct {
    float *a, *b, *c;
} HostMatrices;
