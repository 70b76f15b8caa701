// petalscope rung
// place:   70
// label:   shared tiles
// summary: a block shares tiles of A and B
// why:     A block loads each tile once and uses it 32 times. Each product still takes two
//          loads from shared memory.
// group:   CUDA
// ignores: ranks
// change:  Sharing tiles within a block

const int TILE = 32;

// The block walks along A and down B, a tile at a time. Each thread loads one value of each
// tile into shared memory, where 32 threads use it.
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
void multiply(const float *a, const float *b, float *c, int n, cudaStream_t stream) {
    dim3 blocks(n / TILE, n / TILE);
    dim3 threads(TILE, TILE);
    multiply_shared<<<blocks, threads, 0, stream>>>(a, b, c, n);
}
