// petalscope rung
// place:   20
// label:   pinned
// summary: copies from pinned memory, which the GPU reads itself
// why:     Pinned pages stay put, so the GPU's copy engine reads them by itself and the CPU
//          copies nothing.
// counter: host_bytes dram_bytes
// group:   host and GPU
// route:   pinned copies

// Pinned memory has pages that the system may not move. The GPU's copy engine reads and
// writes them by itself, while the CPU goes on. The copy calls are the usual ones.
float *allocate(size_t n) {
    float *array = NULL;
    cudaMallocHost(&array, n * sizeof(float));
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

// `in` and `out` came from cudaMalloc, and the other two arrays from `allocate`.
// The data crosses the link once each way, however many kernels use it in between.
void round_trip(const float *host_in, float *host_out, float *in, float *out, size_t n,
                int passes, cudaStream_t stream) {
    nvtxRangePushA("upload");
    cudaMemcpyAsync(in, host_in, n * sizeof(float), cudaMemcpyHostToDevice, stream);
    nvtxRangePop();

    nvtxRangePushA("reverse");
    for (int pass = 0; pass < passes; pass++)
        reverse<<<(n + 255) / 256, 256, 0, stream>>>(in, out, n);
    nvtxRangePop();

    nvtxRangePushA("download");
    cudaMemcpyAsync(host_out, out, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
    nvtxRangePop();

    cudaStreamSynchronize(stream);
}
