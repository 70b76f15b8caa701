// petalscope: matmul block=16x16
//
// Write c = a x b. All three are n x n, and are stored row after row.
// The first line launches blocks of 16 x 16 threads, which cover c.
// Add tile=32x32 there, and each block is to cover 32 x 32 elements.

__global__ void multiply(const float *a, const float *b, float *c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x; // x runs along a row
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n && col < n) {
        // Your code goes here. This thread's element is c[row * n + col].
    }
}
