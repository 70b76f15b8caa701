// petalscope rung
// place:   100
// label:   tuned
// summary: matches on tensor cores, and takes up to four waiting requests at once
// why:     A tensor core compares 128 pairs of corners in one instruction.
// change:  Using tensor cores
// subject: tuned GPU
// shrinks: match
// counter: instructions tensor_share

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// A tensor core counts the bits that two descriptors share, for 16 × 8 pairs at once.
// Their distance is the bits of one, plus the bits of the other, less twice that count.
// Four lanes hold a descriptor, 64 bits each. A lane gives its part of two query features
// and of one photo feature, and gets the counts of 2 × 2 pairs.
__device__ __forceinline__ int4 shared_bits(uint2 upper, uint2 lower, uint2 column) {
    int4 counts = {0, 0, 0, 0};
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+r"(counts.x), "+r"(counts.y), "+r"(counts.z), "+r"(counts.w)
        : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(column.x), "r"(column.y));
#else
    counts.x = upper.x & lower.x & column.x; // never run: such a GPU takes the other kernel
#endif
    return counts;
}

// How many bits are set in the descriptor that four lanes hold.
__device__ __forceinline__ int bits_of_four_lanes(uint2 own) {
    int bits = __popc(own.x) + __popc(own.y);
    bits += __shfl_xor_sync(0xffffffff, bits, 1);
    return bits + __shfl_xor_sync(0xffffffff, bits, 2);
}

// A key has a distance in its high half and an index in its low half, so min finds the
// nearest. It leaves out the query's own bits, which are the same for all its candidates.
enum { ABSENT = 0x70000000 };

struct Nearest {
    int best, second;
};

__device__ __forceinline__ void offer(Nearest &nearest, int a, int b) {
    int low = min(a, b);
    nearest.second = min(min(nearest.second, max(a, b)), max(nearest.best, low));
    nearest.best = min(nearest.best, low);
}

// Merges what the four lanes found, and adds the query's own bits back.
__device__ __forceinline__ uint32_t finish(Nearest &nearest, int own_bits) {
    for (int step = 1; step <= 2; step *= 2) {
        int best = __shfl_xor_sync(0xffffffff, nearest.best, step);
        int second = __shfl_xor_sync(0xffffffff, nearest.second, step);
        offer(nearest, best, second);
    }
    uint32_t best = nearest.best > ABSENT / 2 ? NO_MATCH : nearest.best + (own_bits << 16);
    uint32_t second =
        nearest.second > ABSENT / 2 ? NO_MATCH : nearest.second + (own_bits << 16);
    return clear_match(best, second);
}

// Four lanes take ROWS features of the query, and PARTS blocks share a photo.
enum { THREADS = 128, ROWS = 4, QUERIES = THREADS / 4 * ROWS, PARTS = MAX_FEATURES / QUERIES };

__global__ void __launch_bounds__(THREADS)
    match_on_tensor_cores(const FeatureSet *__restrict__ query,
                          const FeatureSet *__restrict__ photos, uint32_t *__restrict__ matches,
                          uint32_t *votes) {
    __shared__ uint2 quarters[4 * MAX_FEATURES];
    __shared__ __align__(8) int keys[MAX_FEATURES];
    unsigned photo = blockIdx.x / PARTS;
    unsigned t = threadIdx.x;
    unsigned quarter = t % 4;
    int count = photos[photo].count;
    int first = blockIdx.x % PARTS * QUERIES + t / 32 * 8 * ROWS + t % 32 / 4;

    // The photo goes into shared memory. Each feature's key starts from its own bits.
#pragma unroll 8
    for (unsigned i = t; i < 4 * MAX_FEATURES; i += THREADS) {
        uint2 part = ((const uint2 *)photos[photo].descriptors)[i];
        quarters[i] = part;
        int bits = bits_of_four_lanes(part);
        if (quarter == 0)
            keys[i / 4] = (int)i / 4 < count ? (int)neighbour(bits, i / 4) : ABSENT;
    }

    // The query stays in registers.
    uint2 rows[ROWS];
    Nearest nearest[ROWS];
#pragma unroll
    for (int r = 0; r < ROWS; r++) {
        rows[r] = ((const uint2 *)&query->descriptors[first + 8 * r])[quarter];
        nearest[r] = {ABSENT, ABSENT};
    }
    __syncthreads();

    // Eight photo features at a time. `<< 17` doubles a count and moves it to the high half.
#pragma unroll 4
    for (int p = 0; p < count; p += 8) {
        uint2 column = quarters[4 * p + t % 32];
        int2 key = *(const int2 *)&keys[p + 2 * quarter];
#pragma unroll
        for (int r = 0; r < ROWS; r += 2) {
            int4 both = shared_bits(rows[r], rows[r + 1], column);
            offer(nearest[r], key.x - (both.x << 17), key.y - (both.y << 17));
            offer(nearest[r + 1], key.x - (both.z << 17), key.y - (both.w << 17));
        }
    }

    // A clear match votes for the photo. A warp adds up its votes, and needs one atomic.
    uint32_t vote = 0;
#pragma unroll
    for (int r = 0; r < ROWS; r++) {
        uint32_t found = finish(nearest[r], bits_of_four_lanes(rows[r]));
        if (quarter == 0 && first + 8 * r < query->count) {
            matches[(size_t)photo * MAX_FEATURES + first + 8 * r] = found;
            vote += vote_of(found);
        }
    }
    for (int step = 16; step > 0; step /= 2)
        vote += __shfl_down_sync(0xffffffff, vote, step);
    if (t % 32 == 0 && vote)
        atomicAdd(&votes[photo], vote);
}

cudaError_t match(GpuRequest *r) {
    Buffers b = r->buffers;
    if (r->has_tensor_cores)
        match_on_tensor_cores<<<r->photo_count * PARTS, THREADS, 0, r->stream>>>(
            r->query, r->photos, b.matches, b.votes);
    else
        match_photos<<<dim3(r->photo_count, MATCH_BLOCKS), MATCH_THREADS, 0, r->stream>>>(
            r->query, r->photos, b.matches, b.votes);
    return cudaSuccess;
}

// A worker takes up to four waiting requests, each with a stream of its own. It starts them all
// before it waits for any, so that one request's upload overlaps another's kernels:
//
//     for (int i = 0; i < count; i++)
//         serve(&requests[i]);
//     for (int i = 0; i < count; i++)
//         wait_for(&requests[i]);
void configure(Pipeline *pipeline) {
    pipeline->batch_size = 4;
    pipeline->match = match;
    pipeline->featured = {STAGE_MATCH, "the matching"};
}
