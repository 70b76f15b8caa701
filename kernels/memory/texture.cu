// petalscope rung
// place:   40
// label:   texture
// summary: the same shifted reads, through a texture
// why:     A texture is an array that is read through the GPU's hardware for pictures. A copy
//          needs none of its extras.
// counter: texture_loads dram_bytes
// picture: texture
// group:   copies
// ignores: stride
// adapter: texture

// A texture object tells the texture unit where an array is, and what it holds. Make it once,
// before the launches. cudaDestroyTextureObject frees it.
cudaTextureObject_t make_texture(float *in, size_t count) {
    cudaResourceDesc array = {};
    array.resType = cudaResourceTypeLinear;
    array.res.linear.devPtr = in;
    array.res.linear.desc = cudaCreateChannelDesc<float>();
    array.res.linear.sizeInBytes = count * sizeof(float);
    cudaTextureDesc as_stored = {}; // no filtering, and no conversion
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &array, &as_stored, NULL);
    return texture;
}

// The same shifted reads go through the texture, which gives 0 beyond its end.
// A thread moves four floats, a block apart, so that enough loads are in flight.
__global__ void copy(cudaTextureObject_t texture, float *out, size_t n, int offset) {
    size_t first = (size_t)blockIdx.x * 4 * 256 + threadIdx.x;
    float held[4];
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        held[k] = tex1Dfetch<float>(texture, i + offset);
    }
    for (int k = 0; k < 4; k++) {
        size_t i = first + k * 256;
        if (i < n)
            out[i] = held[k];
    }
}

void launch(cudaTextureObject_t texture, float *out, size_t n, int offset,
            cudaStream_t stream) {
    int blocks = (n + 4 * 256 - 1) / (4 * 256);
    copy<<<blocks, 256, 0, stream>>>(texture, out, n, offset);
}
