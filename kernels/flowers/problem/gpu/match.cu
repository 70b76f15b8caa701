// Hamming matching: for each feature of the query, the feature of a photo that differs in the fewest bits.
#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

enum { SHARERS = 8, BLOCK_QUERIES = MATCH_THREADS / SHARERS };
static_assert(MATCH_BLOCKS * (int)BLOCK_QUERIES == MAX_FEATURES, "the grid covers every query feature");

__device__ __forceinline__ uint32_t differing_bits(uint4 a, uint4 b) {
    return __popc(a.x ^ b.x) + __popc(a.y ^ b.y) + __popc(a.z ^ b.z) + __popc(a.w ^ b.w);
}

// Eight threads share a query feature, so that even ten photos fill the GPU.
__global__ void __launch_bounds__(MATCH_THREADS)
    match_photos(const FeatureSet *__restrict__ query, const FeatureSet *__restrict__ photos,
                 uint32_t *__restrict__ matches, uint32_t *votes) {
    __shared__ uint4 halves[2][MAX_FEATURES];
    const FeatureSet *photo = &photos[blockIdx.x];
    int count = photo->count;
    int q = blockIdx.y * BLOCK_QUERIES + threadIdx.x / SHARERS;

    // The two halves of each descriptor sit apart in shared memory, which avoids bank conflicts.
    for (int i = threadIdx.x; i < 2 * count; i += MATCH_THREADS)
        halves[i % 2][i / 2] = ((const uint4 *)photo->descriptors)[i];
    __syncthreads();

    // Each thread looks at every eighth feature of the photo. Shuffles then merge what the eight found.
    const uint4 *own = (const uint4 *)&query->descriptors[q];
    uint4 low = own[0];
    uint4 high = own[1];
    uint32_t best = NO_MATCH;
    uint32_t second = NO_MATCH;
    for (int p = threadIdx.x % SHARERS; p < count; p += SHARERS) {
        uint32_t distance = differing_bits(low, halves[0][p]) + differing_bits(high, halves[1][p]);
        keep_two_nearest(&best, &second, neighbour(distance, p));
    }
    for (int step = SHARERS / 2; step > 0; step /= 2) {
        uint32_t other_best = __shfl_xor_sync(WHOLE_WARP, best, step);
        second = min(second, __shfl_xor_sync(WHOLE_WARP, second, step));
        keep_two_nearest(&best, &second, other_best);
    }

    // A clear match votes for the photo. A warp adds up its votes first, so that it needs one atomic.
    uint32_t vote = 0;
    if (threadIdx.x % SHARERS == 0 && q < query->count) {
        uint32_t match = clear_match(best, second);
        matches[(size_t)blockIdx.x * MAX_FEATURES + q] = match;
        vote = vote_of(match);
    }
    vote = warp_sum(vote);
    if (threadIdx.x % WARP == 0 && vote)
        atomicAdd(&votes[blockIdx.x], vote);
}
