// petalscope rung
// place:   50
// label:   naive
// summary: reads along rows and writes down columns
// why:     The reads run along a row, but each write lands in another row, and so in a sector
//          of its own.
// counter: store_sectors
// picture: column
// group:   transposes
// ignores: stride offset
// rival:   copy
// moves:   a matrix

// A block of 32 × 8 threads turns one tile. The threads of a warp differ in x, so they
// read along a row, but write down a column.
const int TILE = 64;

__global__ void transpose(const float *__restrict__ in, float *__restrict__ out, int rows,
                          int columns) {
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;
    for (int y = threadIdx.y; y < TILE; y += 8) {
        for (int x = threadIdx.x; x < TILE; x += 32) {
            int row = top + y;
            int column = left + x;
            if (row < rows && column < columns)
                out[(size_t)column * rows + row] = in[(size_t)row * columns + column];
        }
    }
}

void launch(const float *in, float *out, int rows, int columns, cudaStream_t stream) {
    dim3 blocks((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    transpose<<<blocks, dim3(32, 8), 0, stream>>>(in, out, rows, columns);
}
