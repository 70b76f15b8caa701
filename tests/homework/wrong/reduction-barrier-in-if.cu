// petalscope: reduction block=64
__global__ void sum(const float *in, float *out, int n) {
    __shared__ float cells[64];
    int t = threadIdx.x, i = blockIdx.x * 64 + t;
    cells[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int s = 32; s > 0; s /= 2) {
        if (t < s) {
            cells[t] += cells[t + s];
            __syncthreads(); // expect: barrier
        }
    }
    if (t == 0) atomicAdd(out, cells[0]);
}
