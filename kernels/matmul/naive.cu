// petalscope rung
// place:   50
// label:   naive
// summary: a thread an entry, with a warp down a column
// why:     In our first kernel in CUDA C, a warp's threads read 32 rows of A, so one load
//          becomes 32 fetches.
// group:   GPU, kernel alone
// ignores: ranks tile
// reuse:   none
// counter: load_sectors store_sectors
// picture: warp

const int SIDE = 32; // a block has SIDE × SIDE threads

// A thread works out one entry of C. The threads of a warp differ in threadIdx.x, which here
// picks the row. So their loads from A are a whole row apart.
__global__ void multiply_naive(const float *a, const float *b, float *c, int n) {
    int row = blockIdx.y * SIDE + threadIdx.x;
    int column = blockIdx.x * SIDE + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

// The matrices are padded with zeros until n is a multiple of 128, so no thread tests an edge.
void multiply(const float *a, const float *b, float *c, int n, cudaStream_t stream) {
    dim3 blocks(n / SIDE, n / SIDE);
    dim3 threads(SIDE, SIDE);
    multiply_naive<<<blocks, threads, 0, stream>>>(a, b, c, n);
}
