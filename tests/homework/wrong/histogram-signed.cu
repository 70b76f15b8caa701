// petalscope: histogram block=256
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[(signed char)in[i]], 1); // expect: out-of-bounds
}
