// petalscope rung
// place:   30
// label:   brent-kung
// summary: a tree of sums on the way up, and a second on the way down
// why:     One tree sums ever longer runs, and a second hands those sums on. That is twice the
//          steps, but far fewer additions.
// counter: dram_bytes global_loads load_sectors
// change:  Doing less work in more steps
// picture: network

// Every (2 × distance)th place, from `first` on, adds the one that is `distance` before it.
// No place is both read and written in one step, so one array will do.
__global__ void add_earlier(unsigned *sums, int first, int distance, int additions) {
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k >= additions)
        return;
    int i = first + 2 * distance * k;
    sums[i] += sums[i - distance];
}

void step(unsigned *sums, int n, int first, int distance, cudaStream_t stream) {
    if (first >= n)
        return;
    int additions = (n - 1 - first) / (2 * distance) + 1;
    add_earlier<<<(additions + 255) / 256, 256, 0, stream>>>(sums, first, distance, additions);
}

// On the way up, places 1, 3, 7, 15 and so on get their whole sums. The way down fills the
// gaps.
void launch(const unsigned *in, unsigned *out, int n, cudaStream_t stream) {
    cudaMemcpyAsync(out, in, n * sizeof(unsigned), cudaMemcpyDeviceToDevice, stream);
    int distance = 1;
    for (; distance <= n / 2; distance *= 2)
        step(out, n, 2 * distance - 1, distance, stream);
    for (distance /= 2; distance >= 1; distance /= 2)
        step(out, n, 3 * distance - 1, distance, stream);
}
