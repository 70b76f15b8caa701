// Hamming matching on the GPU.
#include "kernels/device/block.cuh"
#include "kernels/flowers/gpu.cuh"
#include "kernels/flowers/match_math.h"

enum { MATCH_THREADS = 256, SHARERS = 8, BLOCK_QUERIES = MATCH_THREADS / SHARERS };

__device__ __forceinline__ uint32_t differing_bits(uint4 a, uint4 b) {
    return __popc(a.x ^ b.x) + __popc(a.y ^ b.y) + __popc(a.z ^ b.z) + __popc(a.w ^ b.w);
}

// Eight threads share a query feature, so that even ten photos
// fill the GPU. The photo sits in shared memory with its two halves apart, which avoids bank conflicts.
__global__ void __launch_bounds__(MATCH_THREADS)
    match_photos(const FeatureSet *__restrict__ query, const FeatureSet *__restrict__ photos,
                 uint32_t *__restrict__ matches, uint32_t *votes) {
    __shared__ uint4 halves[2][MAX_FEATURES];
    const FeatureSet *photo = &photos[blockIdx.x];
    int count = photo->count, q = blockIdx.y * BLOCK_QUERIES + threadIdx.x / SHARERS;
    for (int i = threadIdx.x; i < 2 * count; i += MATCH_THREADS)
        halves[i % 2][i / 2] = ((const uint4 *)photo->descriptors)[i];
    __syncthreads();

    const uint4 *own = (const uint4 *)&query->descriptors[q];
    uint4 low = own[0], high = own[1];
    uint32_t best = NO_MATCH, second = NO_MATCH;
    for (int p = threadIdx.x % SHARERS; p < count; p += SHARERS) {
        uint32_t distance = differing_bits(low, halves[0][p]) + differing_bits(high, halves[1][p]);
        keep_two_nearest(&best, &second, neighbour(distance, p));
    }
    for (int step = SHARERS / 2; step > 0; step /= 2) {
        uint32_t other_best = __shfl_xor_sync(WHOLE_WARP, best, step);
        second = min(second, __shfl_xor_sync(WHOLE_WARP, second, step));
        keep_two_nearest(&best, &second, other_best);
    }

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

void gpu_match(const GpuFrame *f, int first, int count) {
    match_photos<<<dim3(count, MAX_FEATURES / BLOCK_QUERIES), MATCH_THREADS, 0, f->stream>>>(
        &f->scratch->work.features, f->photos + first, f->matches + (size_t)first * MAX_FEATURES,
        f->votes + first);
}
