// petalscope rung
// place:   50
// label:   peer-direct
// summary: going straight to the other GPU halves the copies
// why:     With peer access, one GPU writes into the other's memory, and the CPU's memory is
//          left out.
// group:   two GPUs
// ignores: passes
// gpus:    2
// adapter: peers
// route:   direct

// This is called once for each direction, before the clock starts. Without peer access,
// the driver takes a copy between GPUs through the host after all.
void enable_peer_access(int gpu, int peer) {
    int possible = 0;
    cudaDeviceCanAccessPeer(&possible, gpu, peer);
    cudaSetDevice(gpu);
    if (possible)
        cudaDeviceEnablePeerAccess(peer, 0);
}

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

// cudaMemcpyDefault tells from the pointers which GPU each is on. It may return early.
void transfer(unsigned *to, const unsigned *from, size_t n, int here, int there) {
    nvtxRangePushA("GPU to GPU");
    cudaMemcpy(to, from, n * sizeof(unsigned), cudaMemcpyDefault);
    wait_for(here);
    wait_for(there);
    nvtxRangePop();
}

// `ping` is on the GPU `here`, and `pong` on the GPU `there`.
void ping_pong(unsigned *ping, unsigned *pong, size_t n, int here, int there) {
    transfer(pong, ping, n, here, there);

    nvtxRangePushA("add one");
    cudaSetDevice(there);
    add_one<<<(n + 255) / 256, 256>>>(pong, n);
    cudaStreamSynchronize(0);
    nvtxRangePop();

    transfer(ping, pong, n, here, there);
}
