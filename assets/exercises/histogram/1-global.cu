// petalscope: histogram block=256
// Every thread adds to a bin in global memory.
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[in[i]], 1);
}
