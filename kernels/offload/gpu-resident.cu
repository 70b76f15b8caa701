// petalscope rung
// place:   50
// label:   kernel alone
// summary: the data stays on the GPU, so nothing is copied
// why:     Data that stays on the GPU costs only a launch. That is why programs move whole
//          pipelines there.
// subject: The kernel alone
// rival:   cpu-threads
// keeps:   the data

// The input is on the GPU already, and the result stays there for the next kernel.
// `kernel` is a __global__ function that squares, sums or makes waves, as the knob says.
void trip(Kernel *kernel, int blocks, int threads, size_t n, cudaStream_t stream, void *gpu_in,
          void *gpu_out) {
    nvtxRangePushA("kernel");
    kernel<<<blocks, threads, 0, stream>>>(gpu_in, gpu_out, n);
    cudaStreamSynchronize(stream);
    nvtxRangePop();
}
