// petalscope: reduction block=64
constexpr int SMALL = 32;
template <int THREADS, int WARP> __global__ void sum(const float *in, float *out, int n) {
    __shared__ float cells[THREADS];
    volatile float *v = cells;
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    cells[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int s = THREADS / 2; s > 0 && t < WARP; s /= 2) v[t] += v[t + s];
    if (t == 0) atomicAdd(out, v[0]);
}
void run(int threads, const float *in, float *out, int n) {
    const int warp = SMALL;
    switch (threads) {
    case 128: sum<128, warp><<<n / 128, 128>>>(in, out, n); break;
    case 64: sum<64, warp><<<n / 64, 64>>>(in, out, n); break;
    }
}
