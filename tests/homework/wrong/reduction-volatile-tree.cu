// petalscope: reduction block=128
__global__ void sum(const float *in, float *out, int n) {
    __shared__ volatile float cells[128];
    int t = threadIdx.x, i = blockIdx.x * 128 + t;
    cells[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int s = 64; s > 0; s /= 2)
        if (t < s) cells[t] += cells[t + s]; // expect: race
    if (t == 0) atomicAdd(out, cells[0]);
}
