// petalscope rung
// place:   20
// label:   global
// summary: a thread for each byte, and an atomic in global memory
// why:     Two threads may want the same bin, so each addition is atomic. Atomics on one
//          address take turns, across the whole GPU.
// counter: global_atomics l2_bytes
// picture: queues

// With a plain ++, two threads could read the same old count, and one addition would be lost.
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[in[i]], 1);
}

void launch(const unsigned char *in, unsigned *bins, int n, cudaStream_t stream) {
    cudaMemsetAsync(bins, 0, 256 * sizeof(unsigned), stream);
    count<<<(n + 1023) / 1024, 1024, 0, stream>>>(in, bins, n);
}
