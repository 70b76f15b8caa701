// petalscope: reduction block=256
// Each step adds the upper half of what is left to the lower half.
__global__ void sum(const float *in, float *out, int n) {
    __shared__ float tile[256];
    int t = threadIdx.x;
    int i = blockIdx.x * 256 + t;
    tile[t] = i < n ? in[i] : 0;
    for (int step = 128; step > 0; step /= 2) {
        __syncthreads();
        if (t < step)
            tile[t] += tile[t + step];
    }
    if (t == 0)
        atomicAdd(out, tile[0]);
}
