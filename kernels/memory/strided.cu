// petalscope rung
// place:   20
// label:   strided
// summary: threads read a stride apart
// why:     A sector comes whole, however little of it is wanted, and the rest is bandwidth
//          thrown away.
// counter: load_sectors
// picture: stride
// group:   copies
// ignores: offset

// Neighbouring threads read floats that are `stride` apart. Whole sectors are fetched all
// the same. Here n counts the floats that are copied, so `in` holds n × stride.
// A thread moves four floats, a block apart, so that enough loads are in flight.
__global__ void copy(const float *in, float *out, size_t n, int stride) {
    size_t first = (size_t)blockIdx.x * 4 * 256 + threadIdx.x;
    float held[4];
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        if (i < n)
            held[k] = in[i * stride]; // the floats in between are fetched for nothing
    }
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        if (i < n)
            out[i] = held[k];
    }
}

void launch(const float *in, float *out, size_t n, int stride, cudaStream_t stream) {
    int blocks = (n + 4 * 256 - 1) / (4 * 256);
    copy<<<blocks, 256, 0, stream>>>(in, out, n, stride);
}
