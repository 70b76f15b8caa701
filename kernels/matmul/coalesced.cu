// petalscope rung
// place:   60
// label:   coalesced
// summary: a warp along a row
// why:     A warp's threads now share one row of A. Their loads from B lie side by side.
// group:   CUDA
// ignores: ranks
// change:  Laying a warp along a row
// reuse:   none

const int TILE = 32;

// Now threadIdx.x picks the column. A warp loads one value of A, and 32 values of B that lie
// side by side.
__global__ void multiply_coalesced(const float *a, const float *b, float *c, int n) {
    int row = blockIdx.y * TILE + threadIdx.y;
    int column = blockIdx.x * TILE + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

// The matrices are padded with zeros until n is a multiple of 128, so no thread tests an edge.
void multiply(const float *a, const float *b, float *c, int n, cudaStream_t stream) {
    dim3 blocks(n / TILE, n / TILE);
    dim3 threads(TILE, TILE);
    multiply_coalesced<<<blocks, threads, 0, stream>>>(a, b, c, n);
}
