// petalscope: matmul block=16x16
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    for (int k = 0; row < n && col < n && k < n; k++)
        c[row * n + col] += a[row * n + k] * b[k * n + col]; // expect: wrong
}
