// petalscope: reduction block=128
template <unsigned THREADS> __device__ void last_warp(volatile float *cells, int t) {
    if (THREADS >= 64) { float v = cells[t] + cells[t + 32]; __syncwarp(); cells[t] = v; __syncwarp(); }
#pragma unroll
    for (int s = 16; s > 0; s /= 2) { float v = cells[t] + cells[t + s]; __syncwarp(); cells[t] = v; __syncwarp(); }
}

template <unsigned THREADS> __global__ void sum(const float *in, float *out, int n) {
    __shared__ float cells[THREADS];
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    cells[t] = i < n ? in[i] : 0;
    __syncthreads();
    if (t < 64) cells[t] += cells[t + 64];
    __syncthreads();
    if (t < 32) last_warp<THREADS>(cells, t);
    if (t == 0) atomicAdd(out, cells[0]);
}

void run(const float *in, float *out, int n) { sum<128><<<(n + 127) / 128, 128>>>(in, out, n); }
