// petalscope rung
// place:   50
// label:   look-back
// summary: one pass, in which each block looks back at those before it
// why:     Each block publishes its tile's sum and adds up those before it, so each number is
//          read once and written once.
// counter: dram_bytes global_loads stall_barrier
// change:  Looking back, in one pass,
// picture: look-back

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

// A tile's status says what is known of it: nothing yet, its own sum, or the sum of it and all
// before it. The kind and the sum share one 64-bit word, so they always arrive together.
typedef unsigned long long Status;
enum { NOTHING, OWN_SUM, WHOLE_SUM };

__device__ void publish(volatile Status *status, unsigned kind, unsigned sum) {
    *status = (Status)kind << 32 | sum;
}

// The sum of all the tiles before this one. `volatile` makes each look go to memory again.
// A wait with no end would hang the GPU, so after too many looks it sets a flag and returns.
__device__ unsigned look_back(volatile Status *statuses, int tile, unsigned *gave_up) {
    enum { MOST_LOOKS = 1000000 };
    unsigned sum = 0;
    for (int earlier = tile - 1; earlier >= 0; earlier--) {
        Status status = statuses[earlier];
        for (int looks = 1; status >> 32 == NOTHING && looks < MOST_LOOKS; looks++)
            status = statuses[earlier];
        if (status >> 32 == NOTHING) {
            atomicExch(gave_up, 1);
            break;
        }
        sum += (unsigned)status;
        if (status >> 32 == WHOLE_SUM)
            break;
    }
    return sum;
}

__global__ void scan(const unsigned *in, unsigned *out, int n, unsigned *next_tile,
                     Status *statuses, unsigned *gave_up) {
    __shared__ unsigned cells[TILE];
    __shared__ unsigned tile, before;

    // Blocks may start in any order. One that took its tile from blockIdx could wait for a
    // block that has no room to start. With a ticket, it waits only for blocks that are
    // running.
    if (threadIdx.x == 0)
        tile = atomicAdd(next_tile, 1);
    __syncthreads();
    int first = tile * TILE;
    scan_tile(in, first, n, cells);
    if (threadIdx.x == 0) {
        publish(&statuses[tile], OWN_SUM, cells[TILE - 1]);
        before = look_back(statuses, tile, gave_up);
        publish(&statuses[tile], WHOLE_SUM, before + cells[TILE - 1]);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < TILE && first + i < n; i += THREADS)
        out[first + i] = before + cells[i];
}

void launch(const unsigned *in, unsigned *out, int n, void *scratch, unsigned *gave_up,
            cudaStream_t stream) {
    int tiles = (n + TILE - 1) / TILE;
    Status *statuses = (Status *)scratch;
    unsigned *next_tile = (unsigned *)(statuses + tiles);
    cudaMemsetAsync(scratch, 0, (tiles + 1) * sizeof(Status), stream);
    scan<<<tiles, THREADS, 0, stream>>>(in, out, n, next_tile, statuses, gave_up);
}
