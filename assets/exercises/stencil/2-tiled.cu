// petalscope: stencil block=32x8 tile=32x32
// The block loads its tile once into shared memory, with a halo of two pixels on each side.
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    __shared__ int tile[36][36];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int i = threadIdx.y * 32 + x; i < 36 * 36; i += 32 * 8) {
        int row = min(max(top + i / 36 - 2, 0), height - 1);
        tile[i / 36][i % 36] = in[row * width + min(max(left + i % 36 - 2, 0), width - 1)];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < 32 && top + y < height && left + x < width; y += 8) {
        int sum = 0;
        for (int dy = 0; dy < 5; dy++)
            for (int dx = 0; dx < 5; dx++)
                sum += tile[y + dy][x + dx];
        out[(top + y) * width + left + x] = sum / 25;
    }
}
