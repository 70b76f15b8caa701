// petalscope rung
// place:   80
// label:   tuned
// summary: many wide loads a thread, and one launch
// why:     Memory is slow to answer, so a thread asks for four wide loads at once, and adds
//          many numbers before any tree.
// counter: bytes_per_load dram_share instructions
// ignores: add
// change:  Keeping more bytes in flight
// tree:    in registers
// adds:    in tiles

// A sum is limited by memory, so each thread keeps four loads of 16 bytes in flight, and
// goes on through the array. The tree then runs once for thousands of elements.
// Number is int, float or double. Total is the same, but has 64 bits for ints.
const int LOADS = 4;
const int IN_A_LOAD = 16 / sizeof(Number);

// __ldcs says that this is read only once, so it may be the first to leave the cache.
__device__ __forceinline__ Total sum_of_tile(const int4 *tile) {
    int4 loaded[LOADS];
#pragma unroll
    for (int k = 0; k < LOADS; k++)
        loaded[k] = __ldcs(&tile[k * blockDim.x + threadIdx.x]);

    Total sums[LOADS];
#pragma unroll
    for (int k = 0; k < LOADS; k++) {
        Number numbers[IN_A_LOAD];
        memcpy(numbers, &loaded[k], sizeof numbers);
        sums[k] = numbers[0];
#pragma unroll
        for (int i = 1; i < IN_A_LOAD; i++)
            sums[k] += numbers[i];
    }
#pragma unroll
    for (int k = 1; k < LOADS; k++)
        sums[0] += sums[k];
    return sums[0];
}

// Each shuffle reads the register of the lane `step` places up. Lane 0 gets the warp's sum.
__device__ __forceinline__ Total sum_of_warp(Total value) {
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_down_sync(0xffffffff, value, step);
    return value;
}

// The first warp adds the warps' sums. Thread 0 gets the block's sum.
__device__ Total sum_of_block(Total value) {
    __shared__ Total warp_sums[32];
    unsigned t = threadIdx.x;
    value = sum_of_warp(value);
    if (t % 32 == 0)
        warp_sums[t / 32] = value;
    __syncthreads();
    if (t < 32)
        value = sum_of_warp(t < blockDim.x / 32 ? warp_sums[t] : 0);
    return value;
}

// One launch does it all, because the last block adds up the others' sums. A sum travels
// in 64-bit words, each with 32 of its bits and the number of this launch. A word arrives
// whole, so whoever sees the right number has the bits too, and needs no fence.
const int WORDS = sizeof(Total) / 4;

__device__ __forceinline__ void send(volatile uint64_t *words, Total sum, unsigned launch) {
    unsigned bits[WORDS];
    memcpy(bits, &sum, sizeof sum);
    for (int w = 0; w < WORDS; w++)
        words[w] = (uint64_t)launch << 32 | bits[w];
}

__device__ __forceinline__ Total receive(const volatile uint64_t *words, unsigned launch) {
    unsigned bits[WORDS];
    for (int w = 0; w < WORDS; w++) {
        uint64_t word = words[w];
        while (word >> 32 != launch)
            word = words[w];
        bits[w] = (unsigned)word;
    }
    Total sum;
    memcpy(&sum, bits, sizeof sum);
    return sum;
}

// The order of the additions depends on the grid alone, so every run gives the same bits.
__global__ void sum_tuned(const Number *in, size_t n, unsigned tiles, uint64_t *words,
                          unsigned launch, Total *total) {
    size_t loads_in_a_tile = LOADS * blockDim.x;
    Total sum = 0;
#pragma unroll 1
    for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x)
        sum += sum_of_tile((const int4 *)in + tile * loads_in_a_tile);

    // What is left after the last whole tile.
    size_t first = tiles * loads_in_a_tile * IN_A_LOAD + blockIdx.x * blockDim.x;
#pragma unroll 1
    for (size_t i = first + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += in[i];

    sum = sum_of_block(sum);
    if (threadIdx.x == 0)
        send(&words[blockIdx.x * WORDS], sum, launch);

    // Only the last block waits, so the others always have room to run.
    if (blockIdx.x != gridDim.x - 1)
        return;
    sum = 0;
#pragma unroll 1
    for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x)
        sum += receive(&words[block * WORDS], launch);
    __syncthreads();
    sum = sum_of_block(sum);
    if (threadIdx.x == 0)
        *total = sum;
}

// It launches no more blocks than the GPU holds at once. The scratch starts as zeros.
void sum(const Number *in, size_t n, Total *total, void *scratch, int threads,
         int resident_threads, cudaStream_t stream) {
    static unsigned launches;
    launches++;
    size_t tile = (size_t)threads * LOADS * IN_A_LOAD;
    size_t blocks = (n + tile - 1) / tile;
    size_t most_blocks = resident_threads / threads < 4096 ? resident_threads / threads : 4096;
    if (blocks > most_blocks)
        blocks = most_blocks;
    sum_tuned<<<blocks, threads, 0, stream>>>(in, n, n / tile, (uint64_t *)scratch, launches,
                                              total);
}
