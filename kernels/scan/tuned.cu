// petalscope rung
// place:   60
// label:   tuned
// summary: the tile stays in registers, and a whole warp looks back
// why:     A warp reads 32 statuses at once, so the wait is short. The tile stays in registers,
//          and moves 16 bytes at a time.
// counter: stall_barrier instructions dram_share
// change:  A warp that looks back, with wide loads,
// picture: warp looks back

enum { THREADS = 128, LOADS = 24, WARPS = THREADS / 32, TILE = THREADS * LOADS * 4 };

// A tile's status says what is known of it: nothing yet, its own sum, or the sum of it and all
// before it. The kind and the sum share one 64-bit word, so they always arrive together.
// Many blocks read it again and again, so it has a cache line to itself.
struct __align__(128) Status {
    volatile unsigned long long word;
};
enum { NOTHING, OWN_SUM, WHOLE_SUM };

__device__ void publish(Status *status, unsigned kind, unsigned sum) {
    status->word = (unsigned long long)kind << 32 | sum;
}

// A Kogge-Stone network in a warp's registers.
__device__ unsigned scan_of_warp(unsigned value) {
    for (int distance = 1; distance < 32; distance *= 2) {
        unsigned earlier = __shfl_up_sync(0xffffffff, value, distance);
        if ((int)threadIdx.x % 32 >= distance)
            value += earlier;
    }
    return value;
}

__device__ unsigned of_last_lane(unsigned value) {
    return __shfl_sync(0xffffffff, value, 31);
}

// The sum of all the tiles before this one. Lane 0 looks at the nearest, lane 1 at the next,
// and so on. A wait with no end would hang the GPU, so after too many looks it sets a flag and
// returns.
__device__ unsigned look_back(Status *statuses, int tile, unsigned *gave_up) {
    enum { MOST_LOOKS = 1000000 };
    int lane = threadIdx.x;
    unsigned sum = 0;
    for (int earlier = tile - 1 - lane;; earlier -= 32) {
        unsigned long long kind = earlier >= 0 ? NOTHING : WHOLE_SUM; // 0 comes before tile 0
        unsigned long long word = kind << 32;
        for (int looks = 0; word >> 32 == NOTHING && looks < MOST_LOOKS; looks++)
            word = statuses[earlier].word;
        if (__any_sync(0xffffffff, word >> 32 == NOTHING)) {
            atomicExch(gave_up, 1);
            return sum;
        }

        // Only the lanes up to the first that found a whole sum matter.
        unsigned whole = __ballot_sync(0xffffffff, word >> 32 == WHOLE_SUM);
        bool matters = whole == 0 || lane < __ffs(whole);
        sum += of_last_lane(scan_of_warp(matters ? (unsigned)word : 0));
        if (whole != 0)
            return sum;
    }
}

// Four numbers in one load or store; or one by one, in the tile in which the array ends.
__device__ uint4 load_four(const unsigned *in, int i, int n, bool whole_tile) {
    if (whole_tile)
        return *(const uint4 *)(in + i);
    return make_uint4(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0,
                      i + 3 < n ? in[i + 3] : 0);
}

__device__ void store_four(unsigned *out, int i, int n, bool whole_tile, uint4 four) {
    if (whole_tile) {
        *(uint4 *)(out + i) = four;
        return;
    }
    unsigned each[4] = {four.x, four.y, four.z, four.w};
    for (int k = 0; k < 4; k++)
        if (i + k < n)
            out[i + k] = each[k];
}

// The bounds keep the compiler to so few registers that four blocks fit on a multiprocessor.
__global__ void __launch_bounds__(THREADS, 4)
    scan(const unsigned *in, unsigned *out, int n, unsigned *next_tile, Status *statuses,
         unsigned *gave_up) {
    __shared__ unsigned tile, warp_sums[WARPS];
    int lane = threadIdx.x % 32;
    int warp = threadIdx.x / 32;

    // With a ticket, a block waits only for blocks that are running, in whatever order they
    // start.
    if (threadIdx.x == 0)
        tile = atomicAdd(next_tile, 1);
    __syncthreads();

    // A warp takes LOADS rows of 128 numbers. All are on their way before the first is used.
    int first = tile * TILE + warp * LOADS * 128 + lane * 4;
    bool whole_tile = (int)(tile + 1) * TILE <= n;
    uint4 rows[LOADS];
#pragma unroll
    for (int k = 0; k < LOADS; k++)
        rows[k] = load_four(in, first + 128 * k, n, whole_tile);

    // Other blocks are waiting for this tile's sum, so that comes before its scan.
    unsigned sum = 0;
#pragma unroll
    for (int k = 0; k < LOADS; k++)
        sum += rows[k].x + rows[k].y + rows[k].z + rows[k].w;
    sum = scan_of_warp(sum);
    if (lane == 31)
        warp_sums[warp] = sum;
    __syncthreads();
    if (warp == 0) {
        unsigned own = lane < WARPS ? warp_sums[lane] : 0;
        unsigned through = scan_of_warp(own);
        if (lane == 31)
            publish(&statuses[tile], OWN_SUM, through);
        through += look_back(statuses, tile, gave_up);
        if (lane == 31)
            publish(&statuses[tile], WHOLE_SUM, through);
        if (lane < WARPS)
            warp_sums[lane] = through - own; // now the sum of all that is before that warp
    }
    __syncthreads();

    unsigned before_row = warp_sums[warp];
#pragma unroll
    for (int k = 0; k < LOADS; k++) {
        uint4 four = rows[k];
        unsigned own = four.x + four.y + four.z + four.w;
        unsigned through = before_row + scan_of_warp(own);
        four.x += through - own;
        four.y += four.x;
        four.z += four.y;
        four.w += four.z;
        store_four(out, first + 128 * k, n, whole_tile, four);
        before_row = of_last_lane(through);
    }
}

void launch(const unsigned *in, unsigned *out, int n, void *scratch, unsigned *gave_up,
            cudaStream_t stream) {
    int tiles = (n + TILE - 1) / TILE;
    Status *statuses = (Status *)scratch;
    unsigned *next_tile = (unsigned *)(statuses + tiles);
    cudaMemsetAsync(scratch, 0, (tiles + 1) * sizeof(Status), stream);
    scan<<<tiles, THREADS, 0, stream>>>(in, out, n, next_tile, statuses, gave_up);
}
