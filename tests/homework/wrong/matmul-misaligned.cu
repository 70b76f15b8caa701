// petalscope: matmul block=16x16
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y, k = 0;
    if (row >= n || col >= n) return;
    float total = 0;
    for (; k + 1 < n; k += 2) {
        float2 two = *(const float2 *)&a[row * n + k]; // expect: out-of-bounds
        total += two.x * b[k * n + col] + two.y * b[(k + 1) * n + col];
    }
    c[row * n + col] = total + (k < n ? a[row * n + k] * b[k * n + col] : 0);
}
