// petalscope rung
// place:   40
// label:   peer-buffered
// summary: through the host, each way between two GPUs takes two copies
// why:     The array goes first to a buffer in the CPU's memory, and only then on to the other
//          GPU.
// group:   two GPUs
// ignores: passes
// gpus:    2
// adapter: peers
// route:   through the host

__global__ void add_one(unsigned *array, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        array[i]++;
}

// Each GPU has a default stream of its own.
void wait_for(int gpu) {
    cudaSetDevice(gpu);
    cudaStreamSynchronize(0);
}

// Two copies take the array from one GPU to the other, through pinned memory on the host.
void transfer(unsigned *to, const unsigned *from, unsigned *host, size_t n, int here,
              int there) {
    nvtxRangePushA("to the host");
    cudaMemcpy(host, from, n * sizeof(unsigned), cudaMemcpyDeviceToHost);
    nvtxRangePop();

    nvtxRangePushA("to the other GPU");
    cudaMemcpy(to, host, n * sizeof(unsigned), cudaMemcpyHostToDevice);
    wait_for(here);
    wait_for(there);
    nvtxRangePop();
}

// `ping` is on the GPU `here`, and `pong` on the GPU `there`.
void ping_pong(unsigned *ping, unsigned *pong, unsigned *host, size_t n, int here, int there) {
    transfer(pong, ping, host, n, here, there);

    nvtxRangePushA("add one");
    cudaSetDevice(there);
    add_one<<<(n + 255) / 256, 256>>>(pong, n);
    cudaStreamSynchronize(0);
    nvtxRangePop();

    transfer(ping, pong, host, n, here, there);
}
