// petalscope rung
// place:   30
// label:   whole trip
// summary: cudaMalloc, upload, kernel, download and cudaFree
// why:     Allocating and launching cost the same at any size. The copies grow with it, as fast
//          as the CPU's own work.
// subject: The whole GPU trip
// rival:   cpu-threads
// keeps:   nothing

// All that one use of the GPU costs. Each step waits, so that its own time can be seen.
// `kernel` is a __global__ function that squares, sums or makes waves, as the knob says.
void trip(Kernel *kernel, int blocks, int threads, const void *in, size_t in_bytes, void *out,
          size_t out_bytes, size_t n, cudaStream_t stream) {
    void *gpu_in = NULL;
    void *gpu_out = NULL;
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
