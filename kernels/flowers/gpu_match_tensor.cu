// Hamming matching on tensor cores. They count the bits that two descriptors share, for 16 × 8 pairs at once,
// and the distance is the bits of one plus the bits of the other, less twice that.
#include "kernels/device/block.cuh"
#include "kernels/flowers/gpu.cuh"
#include "kernels/flowers/match_math.h"
#include "kernels/trace/step.cuh"

enum {
    THREADS = 128,
    OWN_ROWS = 4,
    BLOCK_QUERIES = THREADS / 4 * OWN_ROWS,
    PARTS = MAX_FEATURES / BLOCK_QUERIES
};
enum { ABSENT = 0x70000000 };

// Four lanes hold a descriptor, 64 bits each.
__device__ __forceinline__ int4 shared_bits(uint2 upper_row, uint2 lower_row, uint2 column) {
    int4 counts = {0, 0, 0, 0};
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+r"(counts.x), "+r"(counts.y), "+r"(counts.z), "+r"(counts.w)
        : "r"(upper_row.x), "r"(lower_row.x), "r"(upper_row.y), "r"(lower_row.y), "r"(column.x),
          "r"(column.y));
#else
    counts.x = (int)(upper_row.x & lower_row.x & column.x); // never run: such a GPU takes the other kernel
#endif
    return counts;
}

__device__ __forceinline__ int bits_of_four_lanes(uint2 own) {
    int bits = __popc(own.x) + __popc(own.y);
    bits += __shfl_xor_sync(WHOLE_WARP, bits, 1);
    return bits + __shfl_xor_sync(WHOLE_WARP, bits, 2);
}

// Keys order like neighbours, but lack the query's own bits, which are the same for all of its candidates.
struct Nearest {
    int best, second;

    __device__ __forceinline__ void offer(int a, int b) {
        int low = min(a, b);
        second = min(min(second, max(a, b)), max(best, low));
        best = min(best, low);
    }

    __device__ __forceinline__ uint32_t match(int own_bits) {
        for (int step = 1; step <= 2; step *= 2)
            offer(__shfl_xor_sync(WHOLE_WARP, best, step), __shfl_xor_sync(WHOLE_WARP, second, step));
        auto whole = [=](int key) {
            return key > ABSENT / 2 ? NO_MATCH : (uint32_t)(key + (own_bits << 16));
        };
        return clear_match(whole(best), whole(second));
    }
};

__global__ void __launch_bounds__(THREADS)
    match_on_tensor_cores(const FeatureSet *__restrict__ query, const FeatureSet *__restrict__ photos,
                          uint32_t *__restrict__ matches, uint32_t *votes) {
    __shared__ uint2 quarters[4 * MAX_FEATURES];
    __shared__ __align__(8) int keys[MAX_FEATURES];
    unsigned index = blockIdx.x / PARTS, t = threadIdx.x, member = t % 4;
    int count = photos[index].count,
        first = blockIdx.x % PARTS * BLOCK_QUERIES + t / WARP * 8 * OWN_ROWS + t % WARP / 4;
#pragma unroll 8
    for (unsigned i = t; i < 4 * MAX_FEATURES; i += THREADS) {
        uint2 quarter = quarters[i] = ((const uint2 *)photos[index].descriptors)[i];
        int bits = bits_of_four_lanes(quarter);
        if (member == 0)
            keys[i / 4] = (int)i / 4 < count ? (int)neighbour(bits, i / 4) : ABSENT;
    }
    uint2 rows[OWN_ROWS];
    Nearest nearest[OWN_ROWS];
    UNROLL for (int r = 0; r < OWN_ROWS; r++) {
        rows[r] = ((const uint2 *)&query->descriptors[first + 8 * r])[member];
        nearest[r] = {ABSENT, ABSENT};
    }
    __syncthreads();
#pragma unroll 4
    for (int p = 0; p < count; p += 8) {
        uint2 column = quarters[4 * p + t % WARP];
        int2 key = *(const int2 *)&keys[p + 2 * member];
        UNROLL for (int r = 0; r < OWN_ROWS; r += 2) {
            int4 both = shared_bits(rows[r], rows[r + 1], column);
            nearest[r].offer(key.x - (both.x << 17), key.y - (both.y << 17));
            nearest[r + 1].offer(key.x - (both.z << 17), key.y - (both.w << 17));
        }
    }
    uint32_t vote = 0;
    UNROLL for (int r = 0; r < OWN_ROWS; r++) {
        uint32_t match = nearest[r].match(bits_of_four_lanes(rows[r]));
        if (member == 0 && first + 8 * r < query->count) {
            matches[(size_t)index * MAX_FEATURES + first + 8 * r] = match;
            vote += vote_of(match);
        }
    }
    vote = warp_sum(vote);
    if (t % WARP == 0 && vote)
        atomicAdd(&votes[index], vote);
}

void gpu_match_on_tensor_cores(const GpuFrame *f) {
    note_launch("the matching", (const void *)match_on_tensor_cores, THREADS);
    match_on_tensor_cores<<<f->photo_count * PARTS, THREADS, 0, f->stream>>>(&f->scratch->work.features,
                                                                             f->photos, f->matches, f->votes);
}
