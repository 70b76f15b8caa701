// Keeps each level's strongest corners, up to its quota in each set.
#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

// A block takes a level of one set, and a thread takes a rank and a few cells. A histogram finds the weakest
// rank that is kept, which is the cut, so nothing is sorted. The corners stay in reading order, as on the
// CPU.
__global__ void __launch_bounds__(RANKS) keep_strongest(Scratch *scratch, const Shape *shape, int first_set) {
    enum { OWN = LEVEL_CELLS / RANKS };
    __shared__ int histogram[RANKS], cut, room_at_cut;
    Level level = shape->plan.level[blockIdx.x];
    int set = first_set + blockIdx.y;
    Share share = shape->plan.share[set][blockIdx.x];
    int t = threadIdx.x;
    if (share.quota == 0) {
        if (t == 0)
            scratch->share_counts[set][blockIdx.x] = 0;
        return;
    }
    histogram[t] = 0;
    __syncthreads();
    uint32_t entries[OWN];
#pragma unroll
    for (int i = 0; i < OWN; i++) {
        int cell = t * OWN + i; // cells outside the level are left over from other pictures
        bool inside = cell % CELL_PITCH * CELL < level.width && cell / CELL_PITCH * CELL < level.height;
        bool in_share = cell >= share.first_cell && cell < share.end_cell;
        entries[i] = inside && in_share ? scratch->work.cells[blockIdx.x][cell] : 0;
        if (entries[i])
            atomicAdd(&histogram[entry_strength(entries[i])], 1);
    }
    __syncthreads();

    // A scan from the top rank down tells each thread how many corners are stronger than its rank.
    int total;
    int rank = RANKS - 1 - t;
    int stronger = block_sum_before(histogram[rank], &total);
    if (rank >= 1 && stronger < share.quota && (rank == 1 || stronger + histogram[rank] >= share.quota)) {
        cut = rank;
        room_at_cut = share.quota - stronger;
    }
    __syncthreads();

    // A second scan tells it where its own corners go. It counts those above the cut in the low half of an
    // int, and those at the cut in the high half.
    int own = 0;
#pragma unroll
    for (int i = 0; i < OWN; i++)
        own += (entry_strength(entries[i]) > cut) + ((entry_strength(entries[i]) == cut) << 16);
    int before = block_sum_before(own, &total);
    int above = before & 0xffff;
    int tied = before >> 16;
#pragma unroll
    for (int i = 0; i < OWN; i++) {
        int strength = entry_strength(entries[i]);
        if (strength > cut || (strength == cut && tied < room_at_cut))
            scratch->corners[set][share.first_slot + above + int_min(tied, room_at_cut)] =
                corner_of_cell(t * OWN + i, entries[i]);
        above += strength > cut;
        tied += strength == cut;
    }
    if (t == 0)
        scratch->share_counts[set][blockIdx.x] = (total & 0xffff) + int_min(total >> 16, room_at_cut);
}

void keep_strongest_corners(const GpuRequest *r, int first_set, int end_set) {
    keep_strongest<<<dim3(LEVELS, end_set - first_set), RANKS, 0, r->stream>>>(r->buffers.scratch,
                                                                               r->device_shape, first_set);
}
