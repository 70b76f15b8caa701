// petalscope rung
// place:   40
// label:   coarsened
// summary: few blocks, in which each thread counts many bytes
// why:     Each copy of the bins must be zeroed and merged. With only as many blocks as fill
//          the GPU, there are few copies.
// counter: global_atomics warps
// change:  Counting many bytes a thread
// picture: few copies

#include <algorithm>

// The block counts into its own copy of the bins, and then adds that copy to the result.
// A thread hops through the input by the size of the whole grid.
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    __shared__ unsigned own[256];
    int t = threadIdx.x;
    if (t < 256)
        own[t] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&own[in[i]], 1);
    __syncthreads();
    if (t < 256 && own[t] > 0)
        atomicAdd(&bins[t], own[t]);
}

// A multiprocessor holds at most two blocks of this size.
void launch(const unsigned char *in, unsigned *bins, int n, int multiprocessors,
            cudaStream_t stream) {
    cudaMemsetAsync(bins, 0, 256 * sizeof(unsigned), stream);
    int blocks = std::min(2 * multiprocessors, (n + 1023) / 1024);
    count<<<blocks, 1024, 0, stream>>>(in, bins, n);
}
