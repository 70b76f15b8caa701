// petalscope: matmul block=32x32
// The block loads a tile of a and a tile of b once, and all its threads use them.
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    __shared__ float a_tile[32][32], b_tile[32][32];
    int x = threadIdx.x, col = blockIdx.x * 32 + x;
    int y = threadIdx.y, row = blockIdx.y * 32 + y;
    float sum = 0;
    for (int at = 0; at < n; at += 32) {
        a_tile[y][x] = row < n && at + x < n ? a[row * n + at + x] : 0;
        b_tile[y][x] = at + y < n && col < n ? b[(at + y) * n + col] : 0;
        __syncthreads(); // the tiles are whole
        for (int k = 0; k < 32; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads(); // all have read them
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
