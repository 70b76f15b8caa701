// petalscope rung
// place:   50
// label:   tuned
// summary: a copy of the bins for each lane, and wide loads
// why:     Loading 16 bytes at a time gives most of the gain. Banks would be the next
//          limit, so each lane counts in its own bank.
// counter: bytes_per_load atomic_turns dram_share
// change:  Loading wide, with a copy for each lane,
// picture: banks

#include <algorithm>

enum { THREADS = 1024, LOADS = 2 };

// copies[bin][lane] lies in bank `lane`, whatever the bin.
__device__ void count_word(unsigned copies[256][32], unsigned word) {
    for (int shift = 0; shift < 32; shift += 8)
        atomicAdd(&copies[word >> shift & 255][threadIdx.x % 32], 1);
}

__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    __shared__ unsigned copies[256][32];
    int t = threadIdx.x;
    for (int cell = t; cell < 256 * 32; cell += THREADS)
        copies[cell / 32][cell % 32] = 0;
    __syncthreads();

    // A uint4 is 16 bytes. Several are on their way before the first is counted.
    const uint4 *pieces = (const uint4 *)in;
    int piece_count = n / 16;
    int stride = gridDim.x * THREADS;
    for (int i = blockIdx.x * THREADS + t; i < piece_count; i += LOADS * stride) {
        uint4 loaded[LOADS];
        for (int k = 0; k < LOADS; k++)
            if (i + k * stride < piece_count)
                loaded[k] = pieces[i + k * stride];
        for (int k = 0; k < LOADS; k++) {
            if (i + k * stride < piece_count) {
                count_word(copies, loaded[k].x);
                count_word(copies, loaded[k].y);
                count_word(copies, loaded[k].z);
                count_word(copies, loaded[k].w);
            }
        }
    }
    if (blockIdx.x == 0 && t < n % 16) // the bytes after the last whole piece
        atomicAdd(&copies[in[16 * piece_count + t]][t], 1);
    __syncthreads();

    // A thread adds up one bin's copies. Each starts at another, so the banks differ here too.
    if (t < 256) {
        unsigned sum = 0;
        for (int k = 0; k < 32; k++)
            sum += copies[t][(t + k) % 32];
        atomicAdd(&bins[t], sum);
    }
}

void launch(const unsigned char *in, unsigned *bins, int n, int multiprocessors,
            cudaStream_t stream) {
    cudaMemsetAsync(bins, 0, 256 * sizeof(unsigned), stream);
    int blocks = std::min(2 * multiprocessors, n / (16 * THREADS) + 1);
    count<<<blocks, THREADS, 0, stream>>>(in, bins, n);
}
