// petalscope: histogram block=256
__global__ void count(const unsigned char *in, unsigned int *bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned inside = __ballot_sync(~0u, i < n);
    if (i >= n)
        return;
    unsigned alike = __match_any_sync(inside, (unsigned)in[i]);
    if (__ffs(alike) - 1 == threadIdx.x % 32)
        atomicAdd(&bins[in[i]], __popc(alike));
}
