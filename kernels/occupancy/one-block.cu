// petalscope rung
// place:   20
// label:   one block
// summary: one block of many threads
// why:     Threads run in warps of 32, and their waits overlap. But a block runs whole on one
//          multiprocessor, so the rest stay idle.
// counter: active_lanes warps
// change:  A whole block of threads
// ignores: shared

// Doubles each float. A thread starts at its own place in the grid, and then hops on by the
// size of the whole grid. So the same kernel is right for any number of blocks and threads.
__global__ void scale(const float *in, float *out, size_t n) {
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t grid_size = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += grid_size)
        out[i] = 2 * in[i];
}

// The brackets hold the blocks, the threads in each, and the shared memory for each.
void launch(const float *in, float *out, size_t n, int threads, cudaStream_t stream) {
    scale<<<1, threads, 0, stream>>>(in, out, n);
}
