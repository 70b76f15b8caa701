// petalscope rung
// place:   40
// label:   interleaved
// summary: the same tree in shared memory
// why:     The steps stay inside the multiprocessor. But the threads that add are still spread
//          over every warp.
// counter: global_loads global_stores l2_bytes
// ignores: add
// adapter: tree
// change:  Moving the tree into shared memory
// tree:    in shared memory

// The tile is in shared memory, which is on the chip and belongs to one block.
// The third number in <<< >>> gives its size.
__global__ void sum_blocks(const Number *in, size_t n, Total *sums) {
    extern __shared__ Total tile[];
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
void sum(const Number *in, size_t n, Total *sums, int threads, cudaStream_t stream) {
    int blocks = (n + threads - 1) / threads;
    sum_blocks<<<blocks, threads, threads * sizeof(Total), stream>>>(in, n, sums);
}
