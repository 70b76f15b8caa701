// petalscope rung
// place:   10
// label:   one thread
// summary: one block of one thread doubles every float of an array
// why:     A launch is a grid of blocks, and a block is a group of threads. One thread alone
//          waits for memory nearly all the time.
// counter: warps stall_memory
// ignores: block shared

// Doubles each float. A thread starts at its own place in the grid, and then hops on by the
// size of the whole grid. So the same kernel is right for any number of blocks and threads.
__global__ void scale(const float *in, float *out, size_t n) {
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t grid_size = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += grid_size)
        out[i] = 2 * in[i];
}

// The brackets hold the blocks, the threads in each, and the shared memory for each.
void launch(const float *in, float *out, size_t n, cudaStream_t stream) {
    scale<<<1, 1, 0, stream>>>(in, out, n);
}
