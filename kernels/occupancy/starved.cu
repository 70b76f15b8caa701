// petalscope rung
// place:   50
// label:   starved
// summary: each block asks for much shared memory
// why:     Blocks on one multiprocessor divide its shared memory. When each takes much, few
//          fit, and too few loads are on their way.
// counter: achieved_occupancy dram_share
// blocks:  as n needs

// Doubles each float. A thread starts at its own place in the grid, and then hops on by the
// size of the whole grid. So the same kernel is right for any number of blocks and threads.
__global__ void scale(const float *in, float *out, size_t n) {
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t grid_size = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += grid_size)
        out[i] = 2 * in[i];
}

// A block for every 8,192 floats. Those that do not fit on the GPU start as others end.
// Each asks for shared memory, and never uses it. Over 48 KiB, a kernel needs permission.
void launch(const float *in, float *out, size_t n, int threads, int shared_bytes,
            cudaStream_t stream) {
    int blocks = (n + 8191) / 8192;
    cudaFuncSetAttribute(scale, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
    scale<<<blocks, threads, shared_bytes, stream>>>(in, out, n);
}
