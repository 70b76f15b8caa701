// petalscope rung
// place:   60
// label:   coalesced
// summary: a warp along a row
// why:     The warp's threads share one value of A, and their 32 values of B lie side by side
//          in memory.
// group:   GPU, kernel alone
// ignores: ranks tile
// change:  Laying a warp along a row
// reuse:   none
// counter: load_sectors store_sectors
// picture: warp

const int SIDE = 32; // a block has SIDE × SIDE threads

// A thread works out one entry of C. The threads of a warp differ in threadIdx.x, which here
// picks the column. So they load one value of A, and 32 values of B that lie side by side.
__global__ void multiply_coalesced(const float *a, const float *b, float *c, int n) {
    int row = blockIdx.y * SIDE + threadIdx.y;
    int column = blockIdx.x * SIDE + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

// The matrices are padded with zeros until n is a multiple of 128, so no thread tests an edge.
void multiply(const float *a, const float *b, float *c, int n, cudaStream_t stream) {
    dim3 blocks(n / SIDE, n / SIDE);
    dim3 threads(SIDE, SIDE);
    multiply_coalesced<<<blocks, threads, 0, stream>>>(a, b, c, n);
}
