// petalscope rung
// place:   60
// label:   shared tile
// summary: turns a tile in shared memory, so both ends coalesce
// why:     Rows become columns in shared memory, which has no sectors. But a column is in one
//          bank, so threads queue.
// counter: store_sectors load_bank_ways
// picture: tile
// group:   transposes
// ignores: stride offset
// moves:   a matrix

// The block first copies its tile into shared memory, and turns it there.
// A row of the tile is 64 floats and there are 32 banks, so a column is all in one bank.
const int TILE = 64;

__global__ void transpose(const float *__restrict__ in, float *__restrict__ out, int rows,
                          int columns) {
    __shared__ float tile[TILE][TILE];
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;
    for (int j = 0; j < TILE; j += 8) {
        for (int i = 0; i < TILE; i += 32) {
            int x = i + threadIdx.x;
            int y = j + threadIdx.y;
            bool inside = top + y < rows && left + x < columns;
            tile[y][x] = inside ? in[(size_t)(top + y) * columns + left + x] : 0;
        }
    }
    __syncthreads(); // a column holds what other warps wrote

    // A warp reads down a column of the tile, and writes along a row of the output.
    for (int j = 0; j < TILE; j += 8) {
        for (int i = 0; i < TILE; i += 32) {
            int x = i + threadIdx.x;
            int y = j + threadIdx.y;
            if (left + y < columns && top + x < rows)
                out[(size_t)(left + y) * rows + top + x] = tile[x][y];
        }
    }
}

void launch(const float *in, float *out, int rows, int columns, cudaStream_t stream) {
    dim3 blocks((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    transpose<<<blocks, dim3(32, 8), 0, stream>>>(in, out, rows, columns);
}
