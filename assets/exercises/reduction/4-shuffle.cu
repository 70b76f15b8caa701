// petalscope: reduction block=256 tile=8192
// A thread first adds many elements alone. Then its warp adds in registers.
__global__ void sum(const float *in, float *out, int n) {
    float total = 0;
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256)
        total += in[i];
    for (int step = 16; step > 0; step /= 2)
        total += __shfl_down_sync(0xffffffff, total, step);
    if (threadIdx.x % 32 == 0)
        atomicAdd(out, total);
}
