// petalscope: matmul block=32x32
// The threads of a warp lie along a row of c.
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    int row = blockIdx.y * 32 + threadIdx.y;
    int col = blockIdx.x * 32 + threadIdx.x;
    if (row >= n || col >= n)
        return;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}
