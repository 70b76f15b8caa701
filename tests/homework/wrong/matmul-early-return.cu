// petalscope: matmul block=16x16
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    __shared__ float as[16][16], bs[16][16];
    int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
    if (row >= n || col >= n) return;
    float total = 0;
    for (int at = 0; at < n; at += 16) {
        as[y][x] = at + x < n ? a[row * n + at + x] : 0;
        bs[y][x] = at + y < n ? b[(at + y) * n + col] : 0;
        __syncthreads(); // expect: barrier
        for (int k = 0; k < 16; k++) total += as[y][k] * bs[k][x];
        __syncthreads();
    }
    c[row * n + col] = total;
}
