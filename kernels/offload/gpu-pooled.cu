// petalscope rung
// place:   40
// label:   pooled
// summary: the GPU's buffers are kept between trips
// why:     Buffers that are kept cost no call to the driver. The copies remain.
// subject: A pooled GPU trip
// rival:   cpu-threads
// keeps:   its buffers

// gpu_in and gpu_out were allocated once, and serve every trip.
// `kernel` is a __global__ function that squares, sums or makes waves, as the knob says.
void trip(Kernel *kernel, int blocks, int threads, const void *in, size_t in_bytes, void *out,
          size_t out_bytes, size_t n, cudaStream_t stream, void *gpu_in, void *gpu_out) {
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
}
