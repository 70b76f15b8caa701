// petalscope rung
// place:   30
// label:   private
// summary: each block counts into bins of its own, in shared memory
// why:     A thread queues only with its own block, in fast shared memory. The block then
//          merges its copy into the result.
// counter: global_atomics
// change:  A private copy of the bins
// picture: copies

// The block counts into its own copy of the bins, and then adds that copy to the result.
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    __shared__ unsigned own[256];
    int t = threadIdx.x;
    if (t < 256)
        own[t] = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + t;
    if (i < n)
        atomicAdd(&own[in[i]], 1);
    __syncthreads();
    if (t < 256 && own[t] > 0)
        atomicAdd(&bins[t], own[t]);
}

void launch(const unsigned char *in, unsigned *bins, int n, cudaStream_t stream) {
    cudaMemsetAsync(bins, 0, 256 * sizeof(unsigned), stream);
    count<<<(n + 1023) / 1024, 1024, 0, stream>>>(in, bins, n);
}
