// petalscope rung
// place:   30
// label:   every SM
// summary: a block on every multiprocessor
// why:     The GPU deals the blocks out to its multiprocessors, or SMs. All now work, but each
//          has room for more warps.
// counter: warps achieved_occupancy
// change:  A block on every multiprocessor
// ignores: shared

// Doubles each float. A thread starts at its own place in the grid, and then hops on by the
// size of the whole grid. So the same kernel is right for any number of blocks and threads.
__global__ void scale(const float *in, float *out, size_t n) {
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t grid_size = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += grid_size)
        out[i] = 2 * in[i];
}

// cudaDeviceGetAttribute gives the multiprocessors, as cudaDevAttrMultiProcessorCount.
void launch(const float *in, float *out, size_t n, int threads, int multiprocessors,
            cudaStream_t stream) {
    scale<<<multiprocessors, threads, 0, stream>>>(in, out, n);
}
