// petalscope rung
// place:   10
// label:   pageable
// summary: copies from ordinary memory, which the driver stages
// why:     The GPU can only fetch pages that stay put. So the CPU first copies yours into a
//          pinned buffer.
// counter: host_bytes dram_bytes
// group:   host and GPU
// route:   pageable copies

#include <stdlib.h>

// Ordinary memory is pageable: the system may move its pages at any time. So the driver
// takes each copy through a pinned buffer of its own, and even an Async copy holds the CPU.
float *allocate(size_t n) {
    size_t pages = (n * sizeof(float) + 4095) / 4096;
    return (float *)aligned_alloc(4096, pages * 4096); // as malloc, but on a page's start
}

void release(float *array) {
    free(array);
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
