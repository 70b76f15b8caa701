// petalscope rung
// place:   40
// label:   full
// summary: more blocks than the GPU can hold at once
// why:     Each multiprocessor takes as many blocks as fit, and the rest queue. While some
//          warps wait for memory, others run.
// counter: achieved_occupancy dram_share
// blocks:  as n needs
// change:  Filling every multiprocessor
// ignores: shared

// Doubles each float. A thread starts at its own place in the grid, and then hops on by the
// size of the whole grid. So the same kernel is right for any number of blocks and threads.
__global__ void scale(const float *in, float *out, size_t n) {
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t grid_size = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += grid_size)
        out[i] = 2 * in[i];
}

// A block for every 8,192 floats. Those that do not fit on the GPU start as others end.
void launch(const float *in, float *out, size_t n, int threads, cudaStream_t stream) {
    int blocks = (n + 8191) / 8192;
    scale<<<blocks, threads, 0, stream>>>(in, out, n);
}
