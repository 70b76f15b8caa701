// petalscope: histogram block=1024
// The block counts into bins of its own, in shared memory, and then adds those to the result.
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    __shared__ unsigned own[256];
    int t = threadIdx.x, i = blockIdx.x * 1024 + t;
    if (t < 256)
        own[t] = 0;
    __syncthreads();
    if (i < n)
        atomicAdd(&own[in[i]], 1);
    __syncthreads();
    if (t < 256 && own[t] > 0)
        atomicAdd(&bins[t], own[t]);
}
