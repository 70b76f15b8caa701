// petalscope rung
// place:   50
// label:   separable
// summary: sums along the rows first, and then down the columns
// why:     Five results need the same sum along a row. Working it out once leaves 5 + 5 reads
//          for a pixel, in place of 5 × 5.
// counter: shared_loads instructions
// change:  Summing rows, then columns,
// picture: two passes

// A filter is separable if its 5 × 5 weights are a column of 5 times a row of 5.
__constant__ int weights[5] = {1, 1, 1, 1, 1};

// Past an edge, the nearest pixel stands in.
__device__ int clamp(int i, int size) {
    return min(max(i, 0), size - 1);
}

enum { ROWS = 32 }; // a block of 32 × 8 threads blurs a tile of 32 × ROWS pixels

// The block loads its tile once, with a halo: the two pixels on each side that its edges need.
__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    __shared__ int tile[ROWS + 4][32 + 4];
    int left = blockIdx.x * 32;
    int top = blockIdx.y * ROWS;
    int x = threadIdx.x;
    for (int i = threadIdx.y * 32 + x; i < (ROWS + 4) * 36; i += 32 * 8) {
        int row = clamp(top + i / 36 - 2, height);
        tile[i / 36][i % 36] = in[row * width + clamp(left + i % 36 - 2, width)];
    }
    __syncthreads();

    __shared__ int across[ROWS + 4][32];
    for (int y = threadIdx.y; y < ROWS + 4; y += 8) {
        int sum = 0;
        for (int dx = 0; dx < 5; dx++)
            sum += weights[dx] * tile[y][x + dx];
        across[y][x] = sum;
    }
    __syncthreads();

    for (int y = threadIdx.y; y < ROWS; y += 8) {
        int sum = 0;
        for (int dy = 0; dy < 5; dy++)
            sum += weights[dy] * across[y + dy][x];
        if (left + x < width && top + y < height)
            out[(top + y) * width + left + x] = sum / 25;
    }
}

void launch(const unsigned char *in, unsigned char *out, int width, int height,
            cudaStream_t stream) {
    dim3 grid((width + 31) / 32, (height + ROWS - 1) / ROWS);
    blur<<<grid, dim3(32, 8), 0, stream>>>(in, out, width, height);
}
