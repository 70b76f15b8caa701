// petalscope rung
// place:   75
// label:   coarsened
// summary: a thread works out 4 entries of a column
// why:     A thread keeps one value of B in a register and uses it for four sums, so it reads
//          shared memory less.
// group:   GPU, kernel alone
// ignores: ranks
// change:  Giving each thread 4 entries
// counter: shared_loads stall_shared
// picture: column of sums

const int OWN = 4; // a thread works out OWN entries of C, one under another

// They all need the same value of B. It is read from shared memory once, into a register.
template <int TILE>
__global__ void multiply_coarsened(const float *a, const float *b, float *c, int n) {
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE];
    int x = threadIdx.x;
    int y = threadIdx.y * OWN;
    int row = blockIdx.y * TILE + y;
    int column = blockIdx.x * TILE + x;
    float sum[OWN] = {};
    for (int at = 0; at < n; at += TILE) {
        for (int i = 0; i < OWN; i++) {
            a_tile[y + i][x] = a[(row + i) * n + at + x];
            b_tile[y + i][x] = b[(at + y + i) * n + column];
        }
        __syncthreads(); // the tiles are whole
        for (int k = 0; k < TILE; k++) {
            float b_value = b_tile[k][x];
            for (int i = 0; i < OWN; i++)
                sum[i] += a_tile[y + i][k] * b_value;
        }
        __syncthreads(); // all have read them
    }
    for (int i = 0; i < OWN; i++)
        c[(row + i) * n + column] = sum[i];
}

// The matrices are padded with zeros until n is a multiple of 128, so no thread tests an edge.
void multiply(const float *a, const float *b, float *c, int n, int tile, cudaStream_t stream) {
    dim3 blocks(n / tile, n / tile);
    dim3 threads(tile, tile / OWN);
    if (tile == 8)
        multiply_coarsened<8><<<blocks, threads, 0, stream>>>(a, b, c, n);
    else if (tile == 16)
        multiply_coarsened<16><<<blocks, threads, 0, stream>>>(a, b, c, n);
    else if (tile == 32)
        multiply_coarsened<32><<<blocks, threads, 0, stream>>>(a, b, c, n);
}
