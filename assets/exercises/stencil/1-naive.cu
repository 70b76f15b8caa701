// petalscope: stencil block=32x8
// Every thread loads its 25 pixels from global memory.
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * 32 + threadIdx.x;
    int y = blockIdx.y * 8 + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int sum = 0;
    for (int dy = -2; dy <= 2; dy++) {
        int row = min(max(y + dy, 0), height - 1);
        for (int dx = -2; dx <= 2; dx++)
            sum += in[row * width + min(max(x + dx, 0), width - 1)];
    }
    out[y * width + x] = sum / 25;
}
