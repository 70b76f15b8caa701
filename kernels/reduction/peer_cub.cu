// The peer: NVIDIA's own sum.
#include <cub/device/device_reduce.cuh>

#include "kernels/reduction/reduction.cuh"

// CUB is fastest with a 32-bit count, so it gets one wherever that will do.
template <typename In, typename T>
static cudaError_t sum(void *scratch, size_t *bytes, const In *in, T *total, size_t n, cudaStream_t stream) {
    if (n > INT32_MAX)
        return cub::DeviceReduce::Sum(scratch, *bytes, in, total, n, stream);
    // [cub]
    return cub::DeviceReduce::Sum(scratch, *bytes, in, total, (int)n, stream);
    // [/cub]
}

cudaError_t sum_with_cub(NumberType type, void *scratch, size_t *bytes, const void *in, void *total, size_t n,
                         cudaStream_t stream) {
    if (type == NUMBER_INT)
        return sum(scratch, bytes, (const int *)in, (long long *)total, n, stream);
    if (type == NUMBER_FLOAT)
        return sum(scratch, bytes, (const float *)in, (float *)total, n, stream);
    return sum(scratch, bytes, (const double *)in, (double *)total, n, stream);
}
