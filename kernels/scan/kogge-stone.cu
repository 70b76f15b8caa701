// petalscope rung
// place:   20
// label:   kogge-stone
// summary: every place adds at every step, from twice as far each time
// why:     Each number adds the one that is 1 place back, then 2, then 4. That takes few
//          steps, but each goes over the whole array.
// counter: dram_bytes global_loads
// picture: network
// spare:   yes

// After the step at distance d, each place holds the sum of the 2 × d inputs up to it.
__global__ void add_earlier(const unsigned *from, unsigned *to, int n, int distance) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned sum = from[i];
    if (i >= distance)
        sum += from[i - distance];
    to[i] = sum;
}

// A step is a launch, since the blocks must all end one before any starts the next. It may not
// overwrite what others still read, so the steps take turns to write `out` and `spare`.
void launch(const unsigned *in, unsigned *out, unsigned *spare, int n, cudaStream_t stream) {
    int steps = 1;
    while (1 << steps < n)
        steps++;
    const unsigned *from = in;
    for (int step = 0; step < steps; step++) {
        unsigned *to = (steps - step) % 2 == 1 ? out : spare; // the last step writes `out`
        add_earlier<<<(n + 255) / 256, 256, 0, stream>>>(from, to, n, 1 << step);
        from = to;
    }
}
