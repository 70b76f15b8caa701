// petalscope: matmul block=64
struct Matrix {
    const float *cells;
    int n;
    __device__ Matrix(const float *cells, int n) : cells{cells}, n{n} {}
    __device__ float at(int row, int col) const;
};
__device__ float Matrix::at(int row, int col) const { return cells[row * n + col]; }

__global__ void multiply(const float *a, const float *b, float *c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (col >= n) return;
    Matrix left(a, n), right(b, n);
    c[row * n + col] = 0;
    for (int k = 0; k < n; k++) c[row * n + col] += left.at(row, k) * right.at(k, col);
}
