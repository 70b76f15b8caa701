// petalscope rung
// place:   50
// label:   strided
// summary: neighbouring threads do the additions
// why:     The first threads do the adding, so whole warps rest. And picking them needs no slow
//          division with %.
// counter: instructions active_lanes bank_conflict_ways
// ignores: add
// adapter: tree
// change:  Packing the warps, with no division,
// tree:    in shared memory

// The first threads of the block do the additions, so a warp works whole or rests.
// But neighbouring threads use cells that lie 2 * step apart.
__global__ void sum_blocks(const Number *in, size_t n, Total *sums) {
    extern __shared__ Total tile[];
    unsigned t = threadIdx.x;
    size_t i = (size_t)blockIdx.x * blockDim.x + t;
    tile[t] = i < n ? in[i] : 0;
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        unsigned cell = 2 * step * t;
        if (cell < blockDim.x)
            tile[cell] += tile[cell + step];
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
