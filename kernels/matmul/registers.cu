// petalscope rung
// place:   80
// label:   registers
// summary: a thread works out 4×4 entries
// why:     Values of A are reused as well as values of B, from registers, so shared memory is
//          read even less.
// group:   GPU, kernel alone
// ignores: ranks tile
// change:  Giving each thread 16 entries
// counter: shared_loads fma_share
// picture: square of sums

const int TILE = 64;
const int DEPTH = 16; // columns of A, and rows of B, in a tile
const int OWN = 4;    // a thread works out OWN × OWN entries
const int SIDE = TILE / OWN;

template <int ROWS, int COLUMNS>
__device__ void load_tile(float (&tile)[ROWS][COLUMNS], const float *corner, int n);

// The 16 sums stay in registers. For each k, a thread reads four values of A and four of B
// from shared memory, and makes 16 products of them.
__global__ void multiply_registers(const float *a, const float *b, float *c, int n) {
    __shared__ float a_tile[TILE][DEPTH];
    __shared__ float b_tile[DEPTH][TILE];
    int x = threadIdx.x * OWN;
    int y = threadIdx.y * OWN;
    int top = blockIdx.y * TILE;
    int left = blockIdx.x * TILE;
    float sum[OWN][OWN] = {};
    for (int at = 0; at < n; at += DEPTH) {
        load_tile(a_tile, &a[top * n + at], n);
        load_tile(b_tile, &b[at * n + left], n);
        __syncthreads(); // the tiles are whole
        for (int k = 0; k < DEPTH; k++)
            for (int i = 0; i < OWN; i++)
                for (int j = 0; j < OWN; j++)
                    sum[i][j] += a_tile[y + i][k] * b_tile[k][x + j];
        __syncthreads(); // all have read them
    }
    for (int i = 0; i < OWN; i++)
        for (int j = 0; j < OWN; j++)
            c[(top + y + i) * n + left + x + j] = sum[i][j];
}

// A tile has more values than the block has threads, so each thread loads several.
template <int ROWS, int COLUMNS>
__device__ void load_tile(float (&tile)[ROWS][COLUMNS], const float *corner, int n) {
    int t = threadIdx.y * SIDE + threadIdx.x;
#pragma unroll
    for (int i = 0; i < ROWS * COLUMNS; i += SIDE * SIDE) {
        int row = (i + t) / COLUMNS;
        int column = (i + t) % COLUMNS;
        tile[row][column] = corner[row * n + column];
    }
}

// The matrices are padded with zeros until n is a multiple of 128, so no thread tests an edge.
void multiply(const float *a, const float *b, float *c, int n, cudaStream_t stream) {
    dim3 blocks(n / TILE, n / TILE);
    dim3 threads(SIDE, SIDE);
    multiply_registers<<<blocks, threads, 0, stream>>>(a, b, c, n);
}
