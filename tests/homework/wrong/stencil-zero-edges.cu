// petalscope: stencil block=32x8
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y, total = 0;
    if (x >= width || y >= height) return;
    for (int row = y - 2; row <= y + 2; row++)
        for (int col = x - 2; col <= x + 2; col++)
            if (row >= 0 && row < height && col >= 0 && col < width) total += in[row * width + col];
    out[y * width + x] = total / 25; // expect: wrong
}
