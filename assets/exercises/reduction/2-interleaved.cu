// petalscope: reduction block=256
// A block adds in a tree. Every second thread works, then every fourth, and so on.
__global__ void sum(const float *in, float *out, int n) {
    __shared__ float tile[256];
    int t = threadIdx.x;
    int i = blockIdx.x * 256 + t;
    tile[t] = i < n ? in[i] : 0;
    for (int step = 1; step < 256; step *= 2) {
        __syncthreads();
        if (t % (2 * step) == 0)
            tile[t] += tile[t + step];
    }
    if (t == 0)
        atomicAdd(out, tile[0]);
}
