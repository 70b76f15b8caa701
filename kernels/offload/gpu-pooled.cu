// petalscope rung
// place:   40
// label:   pooled
// summary: the GPU's buffers are kept between trips
// why:     Buffers that are kept need no cudaMalloc and no cudaFree. The copies remain.
// counter: instructions
// change:  Keeping the buffers
// rival:   gpu
// keeps:   its buffers

// The pool is two buffers. They are allocated once, before the first trip, at the largest
// size that any trip will need. They are released after the last trip.
void allocate(Number **gpu_in, Number **gpu_out, size_t in_bytes, size_t out_bytes) {
    cudaMalloc(gpu_in, in_bytes);
    cudaMalloc(gpu_out, out_bytes);
}

void release(Number *gpu_in, Number *gpu_out) {
    cudaFree(gpu_in);
    cudaFree(gpu_out);
}

// Number stands for the type of the elements, such as float.
__global__ void square(const Number *in, Number *out, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] * in[i];
}

// A trip neither allocates nor frees. The copies remain.
// `kernel` is `square` or another job's. For `square`, blocks = (n + threads - 1) / threads.
void trip(Kernel *kernel, int blocks, int threads, int passes, const Number *in,
          size_t in_bytes, Number *out, size_t out_bytes, size_t n, cudaStream_t stream,
          Number *gpu_in, Number *gpu_out) {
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
}
