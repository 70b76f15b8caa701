// petalscope rung
// place:   30
// label:   constant
// summary: the weights are in constant memory
// why:     All the threads want the same weight at the same time. Constant memory hands it to a
//          whole warp, with no global load.
// counter: global_loads instructions
// change:  Keeping the weights in constant memory
// picture: weights

// Constant memory has a small cache of its own, which hands one value to a whole warp.
// A program can also fill it while it runs, with cudaMemcpyToSymbol.
__constant__ int weights[25] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
                                1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

// Past an edge, the nearest pixel stands in.
__device__ int clamp(int i, int size) {
    return min(max(i, 0), size - 1);
}

// A filter has a weight for each neighbour. For the mean, all 25 weights are 1.
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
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
            cudaStream_t stream) {
    dim3 grid((width + 31) / 32, (height + 7) / 8);
    blur<<<grid, dim3(32, 8), 0, stream>>>(in, out, width, height);
}
