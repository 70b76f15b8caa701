// petalscope rung
// place:   70
// label:   shared
// summary: a block shares tiles of A and B
// why:     Threads of a block need the same rows and columns, so they fetch them together into
//          memory on the chip.
// group:   GPU, kernel alone
// ignores: ranks
// change:  Sharing tiles within a block
// counter: global_loads shared_loads
// picture: shared tiles

// The block walks along A and down B, a tile of TILE × TILE values at a time. Each thread loads
// one value of each tile into shared memory, where TILE threads use it.
template <int TILE>
__global__ void multiply_shared(const float *a, const float *b, float *c, int n) {
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE];
    int x = threadIdx.x;
    int y = threadIdx.y;
    int row = blockIdx.y * TILE + y;
    int column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int at = 0; at < n; at += TILE) {
        a_tile[y][x] = a[row * n + at + x];
        b_tile[y][x] = b[(at + y) * n + column];
        __syncthreads(); // the tiles are whole
        for (int k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads(); // all have read them
    }
    c[row * n + column] = sum;
}

// The matrices are padded with zeros until n is a multiple of 128, so no thread tests an edge.
void multiply(const float *a, const float *b, float *c, int n, int tile, cudaStream_t stream) {
    dim3 blocks(n / tile, n / tile);
    dim3 threads(tile, tile);
    if (tile == 8)
        multiply_shared<8><<<blocks, threads, 0, stream>>>(a, b, c, n);
    else if (tile == 16)
        multiply_shared<16><<<blocks, threads, 0, stream>>>(a, b, c, n);
    else if (tile == 32)
        multiply_shared<32><<<blocks, threads, 0, stream>>>(a, b, c, n);
}
