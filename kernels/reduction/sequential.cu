// petalscope rung
// place:   60
// label:   sequential
// summary: neighbouring threads use neighbouring cells
// why:     Each step adds the upper half of the cells to the lower half, so a warp's 32 threads
//          all use different banks.
// counter: bank_conflict_ways stall_shared
// ignores: add
// adapter: tree
// change:  A simpler loop, with no bank conflicts,
// tree:    in shared memory

// Each step adds the upper half of what is left to the lower half.
// Neighbouring threads use neighbouring cells, which are in different banks.
__global__ void sum_blocks(const Number *in, size_t n, Total *sums) {
    extern __shared__ Total tile[];
    unsigned t = threadIdx.x;
    size_t i = (size_t)blockIdx.x * blockDim.x + t;
    tile[t] = i < n ? in[i] : 0;
    for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
        __syncthreads();
        if (t < step)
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
