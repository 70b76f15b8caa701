// petalscope: histogram block=256
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    __shared__ unsigned own[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&own[in[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]); // expect: wrong
}
