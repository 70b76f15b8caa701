// petalscope rung
// place:   50
// label:   resident
// summary: the data stays on the GPU, so nothing is copied
// why:     Data that stays on the GPU is not copied, so each further job costs only its kernel.
// counter: instructions
// change:  Keeping the data on the GPU
// rival:   gpu-pooled
// keeps:   the data

// The input goes to the GPU once, before the first kernel, and stays there.
void upload(Number *gpu_in, const Number *in, size_t in_bytes) {
    cudaMemcpy(gpu_in, in, in_bytes, cudaMemcpyHostToDevice);
}

// The result comes back once, after the last kernel. Neither copy is timed.
void download(Number *out, const Number *gpu_out, size_t out_bytes) {
    cudaMemcpy(out, gpu_out, out_bytes, cudaMemcpyDeviceToHost);
}

// The buffers are kept for as long as the data is needed.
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

// All that is left of a trip is the launch. Its result stays for the next kernel.
// `kernel` is `square` or another job's. For `square`, blocks = (n + threads - 1) / threads.
void trip(Kernel *kernel, int blocks, int threads, int passes, size_t n, cudaStream_t stream,
          Number *gpu_in, Number *gpu_out) {
    nvtxRangePushA("kernel");
    for (int pass = 0; pass < passes; pass++)
        kernel<<<blocks, threads, 0, stream>>>(gpu_in, gpu_out, n);
    cudaStreamSynchronize(stream);
    nvtxRangePop();
}
