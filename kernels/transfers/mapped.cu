// petalscope rung
// place:   30
// label:   mapped
// summary: no copy: the kernel reads and writes host memory
// why:     The kernel reads and writes the CPU's memory across the link, so both directions are
//          busy at once.
// counter: host_bytes dram_bytes
// group:   host and GPU
// route:   mapped memory

// Mapped memory is pinned, and also has an address on the GPU. With unified addressing
// that is the same pointer, so a kernel can take it as it is.
float *allocate(size_t n) {
    float *array = NULL;
    cudaHostAlloc(&array, n * sizeof(float), cudaHostAllocMapped);
    return array;
}

void release(float *array) {
    cudaFreeHost(array);
}

__global__ void reverse(const float *__restrict__ in, float *__restrict__ out, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[n - 1 - i];
}

// Every load and store of the kernel crosses the link, so both directions work at once.
// But nothing stays on the GPU, so each further kernel fetches the whole array again.
void round_trip(const float *host_in, float *host_out, size_t n, int passes,
                cudaStream_t stream) {
    nvtxRangePushA("reverse, across the link");
    for (int pass = 0; pass < passes; pass++)
        reverse<<<(n + 255) / 256, 256, 0, stream>>>(host_in, host_out, n);
    nvtxRangePop();

    cudaStreamSynchronize(stream);
}
