// petalscope rung
// place:   70
// label:   shuffle
// summary: a warp adds in its registers, with no barrier
// why:     A shuffle reads another thread's register, so a warp needs no memory, and no barrier
//          to wait for other warps.
// counter: shared_loads stall_barrier instructions
// ignores: add
// adapter: tree
// change:  Adding in registers, by shuffles,
// tree:    in registers

// __shfl_down_sync gives each lane the value of the lane `step` places up in its warp.
// After five steps lane 0 has the warp's sum, with no shared memory and no barrier.
__device__ Total sum_of_warp(Total value) {
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_down_sync(0xffffffff, value, step);
    return value;
}

// Each warp adds its own elements. The first warp then adds the warps' sums.
__global__ void sum_blocks(const Number *in, size_t n, Total *sums) {
    __shared__ Total warp_sums[32];
    unsigned t = threadIdx.x;
    size_t i = (size_t)blockIdx.x * blockDim.x + t;
    Total value = sum_of_warp(i < n ? in[i] : 0);
    if (t % 32 == 0)
        warp_sums[t / 32] = value;
    __syncthreads();
    if (t < 32)
        value = sum_of_warp(t < blockDim.x / 32 ? warp_sums[t] : 0);
    if (t == 0)
        sums[blockIdx.x] = value;
}

// This leaves a sum for each block. It is called again on those, until one is left.
// Number is int, float or double. Total is the same, but has 64 bits for ints.
void sum(const Number *in, size_t n, Total *sums, int threads, cudaStream_t stream) {
    int blocks = (n + threads - 1) / threads;
    sum_blocks<<<blocks, threads, 0, stream>>>(in, n, sums);
}
