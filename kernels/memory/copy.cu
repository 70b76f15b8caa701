// petalscope rung
// place:   10
// label:   coalesced
// summary: neighbouring threads read neighbouring floats
// why:     Memory comes in sectors of 32 bytes, and a warp's 32 threads read neighbouring
//          floats that fill just four.
// counter: load_sectors
// picture: sectors
// group:   copies
// ignores: stride offset

// Memory comes in sectors of 32 bytes. Neighbouring threads read neighbouring floats, so
// a warp uses all of every sector that it fetches.
// A thread moves four floats, a block apart, so that enough loads are in flight.
__global__ void copy(const float *in, float *out, size_t n) {
    size_t first = (size_t)blockIdx.x * 4 * 256 + threadIdx.x;
    float held[4];
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        if (i < n)
            held[k] = in[i]; // the next thread has the next i
    }
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        if (i < n)
            out[i] = held[k];
    }
}

void launch(const float *in, float *out, size_t n, cudaStream_t stream) {
    int blocks = (n + 4 * 256 - 1) / (4 * 256);
    copy<<<blocks, 256, 0, stream>>>(in, out, n);
}
