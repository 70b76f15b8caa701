// petalscope rung
// place:   90
// label:   cub
// summary: NVIDIA's library of sums, for comparison
// why:     CUB also reads the array once. For a large array it takes a second launch, to add
//          the blocks' sums.
// counter: dram_bytes dram_share
// ignores: add block
// rival:   tuned
// needs:   library

#include <cub/device/device_reduce.cuh>

// CUB comes with the toolkit, and is what a real program would call. It needs some
// scratch memory on the GPU: given a null pointer, it only says how much. So, once:
//     cub::DeviceReduce::Sum(NULL, scratch_bytes, in, total, n);
//     cudaMalloc(&scratch, scratch_bytes);
// Number is int, float or double. Total is the same, but has 64 bits for ints.
void sum(const Number *in, size_t n, Total *total, void *scratch, size_t scratch_bytes,
         cudaStream_t stream) {
    // It is fastest with a 32-bit count, so it gets one wherever that will do.
    if (n <= INT32_MAX)
        cub::DeviceReduce::Sum(scratch, scratch_bytes, in, total, (int)n, stream);
    else
        cub::DeviceReduce::Sum(scratch, scratch_bytes, in, total, n, stream);
}
