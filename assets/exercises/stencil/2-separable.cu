// petalscope: stencil block=32x8 tile=32x32
// The block sums five pixels along each row once, and then sums five of those down each column.
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    __shared__ int sums[32 + 4][32]; // with two more rows above and below
    int t = threadIdx.x, x = blockIdx.x * 32 + t, top = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32 + 4; y += 8) {
        int row = min(max(top + y - 2, 0), height - 1), sum = 0;
        for (int dx = -2; dx <= 2; dx++)
            sum += in[row * width + min(max(x + dx, 0), width - 1)];
        sums[y][t] = sum;
    }
    __syncthreads();
    for (int y = threadIdx.y; y < 32 && top + y < height && x < width; y += 8) {
        int sum = 0;
        for (int dy = 0; dy < 5; dy++)
            sum += sums[y + dy][t];
        out[(top + y) * width + x] = sum / 25;
    }
}
