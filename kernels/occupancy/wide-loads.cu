// petalscope rung
// place:   60
// label:   wide loads
// summary: few threads, each with more loads on their way
// why:     Memory needs many bytes in flight, not many threads. A thread now asks for up to 64
//          bytes before it waits, in place of 4.
// counter: bytes_per_load achieved_occupancy dram_share
// blocks:  as n needs
// change:  Asking for more at once
// picture: scheduler

// Doubles each float. A float4 is 16 bytes in one load, and a thread makes four such loads
// before it uses the first. So it waits once for 64 bytes.
__global__ void scale(const float *in, float *out, size_t n) {
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t grid_size = (size_t)gridDim.x * blockDim.x;
    const float4 *wide_in = (const float4 *)in;
    float4 *wide_out = (float4 *)out;
    for (size_t i = first; i < n / 4; i += 4 * grid_size) {
        float4 v[4] = {};
        for (int k = 0; k < 4; k++)
            if (i + k * grid_size < n / 4)
                v[k] = wide_in[i + k * grid_size];
        for (int k = 0; k < 4; k++) {
            float4 doubled = make_float4(2 * v[k].x, 2 * v[k].y, 2 * v[k].z, 2 * v[k].w);
            if (i + k * grid_size < n / 4)
                wide_out[i + k * grid_size] = doubled;
        }
    }
    if (first < n % 4) // the floats after the last whole float4
        out[n - 1 - first] = 2 * in[n - 1 - first];
}

// A block for every 8,192 floats. Those that do not fit on the GPU start as others end.
// Each asks for shared memory, and never uses it. Over 48 KiB, a kernel needs permission.
void launch(const float *in, float *out, size_t n, int threads, int shared_bytes,
            cudaStream_t stream) {
    int blocks = (n + 8191) / 8192;
    cudaFuncSetAttribute(scale, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
    scale<<<blocks, threads, shared_bytes, stream>>>(in, out, n);
}
