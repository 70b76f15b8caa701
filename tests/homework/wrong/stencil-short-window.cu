// petalscope: stencil block=32x8
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y, window[24], count = 0, total = 0;
    if (x >= width || y >= height) return;
    for (int row = y - 2; row <= y + 2; row++)
        for (int col = x - 2; col <= x + 2; col++)
            window[count++] = in[min(max(row, 0), height - 1) * width + min(max(col, 0), width - 1)]; // expect: out-of-bounds
    for (int i = 0; i < count; i++) total += window[i];
    out[y * width + x] = total / 25;
}
