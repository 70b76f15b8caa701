// The plain loop. The compiler may not reorder floating-point additions, so only the ints use vectors.
#include "base/host.h"
#include "kernels/reduction/reduction.h"

HOST_VECTORS static int64_t sum_ints(const int *in, size_t n) {
    int64_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += in[i];
    return sum;
}

// [cpu]
static float sum_floats(const float *in, size_t n) {
    float sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += in[i];
    return sum;
}
// [/cpu]

static double sum_doubles(const double *in, size_t n) {
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += in[i];
    return sum;
}

Sum reduce_on_cpu(NumberType type, const void *numbers, size_t n) {
    if (type == NUMBER_INT)
        return (Sum){.whole = sum_ints(numbers, n)};
    return (Sum){.real = type == NUMBER_FLOAT ? sum_floats(numbers, n) : sum_doubles(numbers, n),
                 .depth = (double)n};
}
