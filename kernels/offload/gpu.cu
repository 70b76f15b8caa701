// petalscope rung
// place:   30
// label:   whole trip
// summary: cudaMalloc, upload, kernel, download and cudaFree
// why:     Before the kernel can start, the GPU needs buffers and the data; afterwards the
//          result must come back.
// counter: instructions
// rival:   cpu-threads
// keeps:   nothing

// Number stands for the type of the elements, such as float.
__global__ void square(const Number *in, Number *out, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] * in[i];
}

// All that one use of the GPU costs. Each step waits, so that its own time can be seen.
// `kernel` is `square` or another job's. For `square`, blocks = (n + threads - 1) / threads.
void trip(Kernel *kernel, int blocks, int threads, int passes, const Number *in,
          size_t in_bytes, Number *out, size_t out_bytes, size_t n, cudaStream_t stream) {
    Number *gpu_in = NULL;
    Number *gpu_out = NULL;
    nvtxRangePushA("cudaMalloc");
    cudaMalloc(&gpu_in, in_bytes);
    cudaMalloc(&gpu_out, out_bytes);
    nvtxRangePop();
    if (gpu_in == NULL || gpu_out == NULL) {
        cudaFree(gpu_in);
        cudaFree(gpu_out);
        return;
    }

    nvtxRangePushA("upload");
    cudaMemcpyAsync(gpu_in, in, in_bytes, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("kernel");
    for (int pass = 0; pass < passes; pass++)
        kernel<<<blocks, threads, 0, stream>>>(gpu_in, gpu_out, n);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("download");
    cudaMemcpyAsync(out, gpu_out, out_bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("cudaFree");
    cudaFree(gpu_in);
    cudaFree(gpu_out);
    nvtxRangePop();
}
