// petalscope rung
// place:   40
// label:   three-pass
// summary: blocks scan tiles, one block scans their sums, and those are added
// why:     A block scans its tile in shared memory. No barrier spans blocks, so two
//          more launches join the tiles.
// counter: dram_bytes global_loads
// change:  Scanning tiles in shared memory
// picture: passes

// With an odd ITEMS, the threads' runs of cells start in different banks.
enum { THREADS = 512, ITEMS = 15, TILE = THREADS * ITEMS };

// Scans a tile of `in` into `cells`, in shared memory. Each thread scans ITEMS neighbouring
// cells alone, and a Kogge-Stone network joins the threads' sums.
__device__ void scan_tile(const unsigned *in, int first, int n, unsigned cells[TILE]) {
    __shared__ unsigned sums[THREADS];
    int t = threadIdx.x;
#pragma unroll
    for (int k = 0; k < ITEMS; k++) {
        int i = k * THREADS + t;
        cells[i] = first + i < n ? in[first + i] : 0;
    }
    __syncthreads();
    unsigned sum = 0;
    for (int k = 0; k < ITEMS; k++)
        sum += cells[t * ITEMS + k];
    for (int distance = 1; distance < THREADS; distance *= 2) {
        sums[t] = sum;
        __syncthreads();
        if (t >= distance)
            sum += sums[t - distance];
        __syncthreads();
    }

    // `sum` is now the result for this thread's last cell. Taking a cell's input away from its
    // result gives the result for the cell before.
    for (int k = ITEMS - 1; k >= 0; k--) {
        unsigned input = cells[t * ITEMS + k];
        cells[t * ITEMS + k] = sum;
        sum -= input;
    }
    __syncthreads();
}

// Pass 1: each block scans its own tile, and notes the tile's sum.
__global__ void scan_tiles(const unsigned *in, unsigned *out, int n, unsigned *tile_sums) {
    __shared__ unsigned cells[TILE];
    int first = blockIdx.x * TILE;
    scan_tile(in, first, n, cells);
    for (int i = threadIdx.x; i < TILE && first + i < n; i += THREADS)
        out[first + i] = cells[i];
    if (threadIdx.x == 0)
        tile_sums[blockIdx.x] = cells[TILE - 1];
}

// Pass 2: one block scans those sums, a tile of them at a time.
__global__ void scan_sums(unsigned *tile_sums, int tiles) {
    __shared__ unsigned cells[TILE];
    unsigned before = 0;
    for (int first = 0; first < tiles; first += TILE) {
        scan_tile(tile_sums, first, tiles, cells);
        for (int i = threadIdx.x; i < TILE && first + i < tiles; i += THREADS)
            tile_sums[first + i] = before + cells[i];
        before += cells[TILE - 1];
        __syncthreads();
    }
}

// Pass 3: each number gets the sum of all the tiles before its own.
__global__ void add_sums(unsigned *out, int n, const unsigned *tile_sums) {
    int first = blockIdx.x * TILE;
    unsigned before = blockIdx.x > 0 ? tile_sums[blockIdx.x - 1] : 0;
    for (int i = threadIdx.x; i < TILE && first + i < n; i += THREADS)
        out[first + i] += before;
}

void launch(const unsigned *in, unsigned *out, int n, void *scratch, cudaStream_t stream) {
    int tiles = (n + TILE - 1) / TILE;
    unsigned *tile_sums = (unsigned *)scratch;
    scan_tiles<<<tiles, THREADS, 0, stream>>>(in, out, n, tile_sums);
    scan_sums<<<1, THREADS, 0, stream>>>(tile_sums, tiles);
    add_sums<<<tiles, THREADS, 0, stream>>>(out, n, tile_sums);
}
