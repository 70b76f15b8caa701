// petalscope rung
// place:   20
// label:   naive
// summary: a thread for each pixel, which loads all that it needs
// why:     Each thread loads its own 25 pixels and 25 weights. Its neighbour loads 20 of those
//          pixels again.
// counter: global_loads l1_hit_rate dram_share
// picture: reads

// Past an edge, the nearest pixel stands in.
__device__ int clamp(int i, int size) {
    return min(max(i, 0), size - 1);
}

// A filter has a weight for each neighbour. For the mean, all 25 weights are 1.
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height,
                     const int *weights) {
    int x = blockIdx.x * 32 + threadIdx.x;
    int y = blockIdx.y * 8 + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int sum = 0;
    for (int dy = 0; dy < 5; dy++) {
        const unsigned char *row = in + clamp(y + dy - 2, height) * width;
        for (int dx = 0; dx < 5; dx++)
            sum += weights[5 * dy + dx] * row[clamp(x + dx - 2, width)];
    }
    out[y * width + x] = sum / 25;
}

void launch(const unsigned char *in, unsigned char *out, int width, int height,
            const int *global_weights, cudaStream_t stream) {
    dim3 grid((width + 31) / 32, (height + 7) / 8);
    blur<<<grid, dim3(32, 8), 0, stream>>>(in, out, width, height, global_weights);
}
