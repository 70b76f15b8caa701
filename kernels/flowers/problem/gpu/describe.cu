// Gives each corner a direction and a descriptor: 256 bits that each compare two pixels near it.
#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

enum { THREADS = 128 };

// A warp takes one corner, and blockIdx.y says for which description.
__global__ void __launch_bounds__(THREADS)
    describe(Scratch *scratch, const BitTest *tests, const Shape *__restrict__ shape, int first) {
    const PyramidPlan &plan = shape->plan;
    Description what = description_of(first + blockIdx.y);
    FeatureSet *features = &scratch->work.features[first + blockIdx.y];
    const int *share_counts = scratch->share_counts[what.set];
    int feature = (blockIdx.x * THREADS + threadIdx.x) / WARP;
    int lane = threadIdx.x % WARP;

    // A level may have fewer corners than its quota. The features are numbered without those gaps.
    int count = 0;
    int slot = -1;
    Level level = plan.level[0];
#pragma unroll
    for (int l = 0; l < LEVELS; l++) {
        if (feature >= count && feature < count + share_counts[l]) {
            level = plan.level[l];
            slot = plan.share[what.set][l].first_slot + feature - count;
        }
        count += share_counts[l];
    }
    if (feature == 0 && lane == 0) {
        features->count = count;
        features->width = plan.level[0].width;
        features->height = plan.level[0].height;
    }
    if (slot < 0)
        return;

    // The direction points to the patch's centre of brightness. Each lane sums one column of the patch.
    Corner corner = scratch->corners[what.set][slot];
    const uint8_t *centre = &scratch->work.smooth[(level.first_row + corner.y) * WORK_SIDE + corner.x];
    int dx = lane - PATCH_RADIUS;
    int column = 0;
    int moment_y = 0;
#pragma unroll
    for (int dy = -PATCH_RADIUS; dy <= PATCH_RADIUS; dy++) {
        int value = in_disc(dx, dy) ? centre[dy * WORK_SIDE + dx] : 0;
        column += value;
        moment_y += dy * value;
    }
    int moment_x = warp_sum(dx * column);
    Axes axes = patch_axes(moment_x, warp_sum(moment_y), what.pose);

    // Each lane makes one comparison, and a ballot gathers the 32 bits into a word.
    uint32_t own_word = 0;
#pragma unroll
    for (int w = 0; w < DESCRIPTOR_WORDS; w++) {
        bool bit = descriptor_bit(centre, tests[w * WARP + lane], axes);
        uint32_t word = __ballot_sync(WHOLE_WARP, bit);
        own_word = lane == w ? word : own_word;
    }
    if (lane < DESCRIPTOR_WORDS)
        features->descriptors[feature].word[lane] = own_word;
    if (lane == 0)
        features->points[feature] = keypoint_of(corner, axes, level, plan.level[0], what.pose);
}

void describe_corners(const GpuRequest *r, int first, int end) {
    dim3 grid(MAX_FEATURES * WARP / THREADS, end - first);
    describe<<<grid, THREADS, 0, r->stream>>>(r->buffers.scratch, r->tests, r->device_shape, first);
}
