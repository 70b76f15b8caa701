// petalscope rung
// place:   30
// label:   misaligned
// summary: every read is shifted by an offset
// why:     The next warp wants the rest of that sector and finds it in the cache, so GPU memory
//          sends it only once.
// counter: load_sectors dram_bytes
// picture: cache
// group:   copies
// ignores: stride
// rival:   copy

// Every read is shifted by `offset`, so a warp may start in the middle of a sector.
// A thread moves four floats, a block apart, so that enough loads are in flight.
__global__ void copy(const float *in, float *out, size_t n, int offset) {
    size_t first = (size_t)blockIdx.x * 4 * 256 + threadIdx.x;
    float held[4];
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        if (i < n)
            held[k] = in[i + offset]; // the next warp reads the rest of the last sector
    }
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        if (i < n)
            out[i] = held[k];
    }
}

void launch(const float *in, float *out, size_t n, int offset, cudaStream_t stream) {
    int blocks = (n + 4 * 256 - 1) / (4 * 256);
    copy<<<blocks, 256, 0, stream>>>(in, out, n, offset);
}
