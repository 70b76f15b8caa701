// petalscope rung
// place:   30
// label:   global
// summary: each block adds in a tree, in global memory
// why:     Threads add pairs, then pairs of those sums, with no queue. But each step goes out
//          to global memory.
// counter: global_atomics global_loads global_stores
// ignores: add
// adapter: tree
// change:  A tree in place of atomics
// tree:    in global memory
// tiles:   yes

// Each block adds its elements in pairs, then those sums in pairs, and so on.
// The barrier makes every thread wait until the step before is finished.
// `tiles` comes from cudaMalloc, and has a cell for each thread of the grid.
__global__ void sum_blocks(const Number *in, size_t n, Total *sums, Total *tiles) {
    Total *tile = &tiles[(size_t)blockIdx.x * blockDim.x];
    unsigned t = threadIdx.x;
    size_t i = (size_t)blockIdx.x * blockDim.x + t;
    tile[t] = i < n ? in[i] : 0;
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (t % (2 * step) == 0)
            tile[t] += tile[t + step];
    }
    if (t == 0)
        sums[blockIdx.x] = tile[0];
}

// This leaves a sum for each block. It is called again on those, until one is left.
// Number is int, float or double. Total is the same, but has 64 bits for ints.
void sum(const Number *in, size_t n, Total *sums, Total *tiles, int threads,
         cudaStream_t stream) {
    int blocks = (n + threads - 1) / threads;
    sum_blocks<<<blocks, threads, 0, stream>>>(in, n, sums, tiles);
}
