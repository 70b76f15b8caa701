// Builds an inverted file as a counting sort would: count each word's features, add up the counts to find
// where each list starts, and then put each feature in its list.
#include "kernels/flowers/problem/gpu/inverted_file.cuh"

#include <math.h>
#include <stdlib.h>

#include "kernels/device/check.cuh"
#include "kernels/flowers/problem/match_math.h"
#include "kernels/flowers/problem/view_math.h"

enum { DRAW_THREADS = 256, MOST_WORDS = UINT16_MAX };

// No launch makes more comparisons than this. A GPU that drives a screen ends a kernel that takes seconds.
static const int64_t pairs_in_a_launch = 4000000000;

// With √n words, a list has about √n entries. So both halves of a search grow only as √n.
static int word_count_for(int photos) {
    return int_min((int)(40 * sqrt(photos)), MOST_WORDS);
}

// Every photo has the same chance to give a word.
__global__ void draw_words(const FeatureSet *photos, int photo_count, InvertedFile file) {
    int w = blockIdx.x * DRAW_THREADS + threadIdx.x;
    if (w >= file.word_count)
        return;
    const FeatureSet *photo = &photos[hash32(2 * w) % photo_count];
    file.words[w] = photo->count > 0 ? photo->descriptors[hash32(2 * w + 1) % photo->count] : Descriptor{};
}

// A block takes a photo, and a thread takes a feature. The words pass through shared memory, a tile at a
// time.
__global__ void __launch_bounds__(MAX_FEATURES)
    count_features(const FeatureSet *photos, int first_photo, InvertedFile file, uint16_t *word_of,
                   uint32_t *counts) {
    __shared__ Descriptor tile[MAX_FEATURES];
    int t = threadIdx.x;
    size_t photo = first_photo + blockIdx.x;
    bool has_feature = t < photos[photo].count;
    Descriptor own = has_feature ? photos[photo].descriptors[t] : Descriptor{};
    uint32_t nearest = NO_MATCH;
    for (int first = 0; first < file.word_count; first += MAX_FEATURES) {
        int length = int_min(MAX_FEATURES, file.word_count - first);
        if (t < length)
            tile[t] = file.words[first + t];
        __syncthreads();
        for (int w = 0; has_feature && w < length; w++)
            nearest = min(nearest, neighbour(bits_apart(&own, &tile[w]), first + w));
        __syncthreads();
    }
    if (has_feature) {
        word_of[photo * MAX_FEATURES + t] = (uint16_t)neighbour_index(nearest);
        atomicAdd(&counts[neighbour_index(nearest)], 1);
    }
}

// The order within a list differs from run to run. Votes add up the same in any order.
__global__ void __launch_bounds__(MAX_FEATURES)
    list_features(const FeatureSet *photos, InvertedFile file, const uint16_t *word_of, uint32_t *next) {
    uint32_t entry = blockIdx.x * MAX_FEATURES + threadIdx.x;
    if ((int)threadIdx.x < photos[blockIdx.x].count)
        file.entries[atomicAdd(&next[word_of[entry]], 1)] = entry;
}

// What is needed only while a file is built.
struct Building {
    uint16_t *word_of; // for each feature
    uint32_t *counts;  // for each word; later, where its next entry goes
    uint32_t *on_host; // likewise, and one more
};

static bool count_all(const InvertedFile *file, const FeatureSet *photos, int count, Building *building,
                      Cancel *cancel, Error *error) {
    int step = (int)(pairs_in_a_launch / MAX_FEATURES / file->word_count);
    CUDA_TRY(cudaMemset(building->counts, 0, file->word_count * sizeof(uint32_t)));
    for (int first = 0; first < count; first += step) {
        if (cancel && cancel_raised(cancel))
            return fail(error, "cancelled");
        count_features<<<int_min(step, count - first), MAX_FEATURES>>>(photos, first, *file,
                                                                       building->word_of, building->counts);
        CUDA_TRY(cudaGetLastError());
        CUDA_TRY(cudaStreamSynchronize(0));
    }
    return true;
}

// There are only thousands of counts, so the host adds them up.
static bool lay_out_lists(InvertedFile *file, Building *building, Error *error) {
    size_t bytes = file->word_count * sizeof(uint32_t);
    uint32_t *starts = building->on_host;
    starts[0] = 0;
    CUDA_TRY(cudaMemcpy(starts + 1, building->counts, bytes, cudaMemcpyDeviceToHost));
    for (int w = 0; w < file->word_count; w++)
        starts[w + 1] += starts[w];
    CUDA_TRY(cudaMemcpy(file->starts, starts, bytes + sizeof(uint32_t), cudaMemcpyHostToDevice));
    CUDA_TRY(cudaMemcpy(building->counts, starts, bytes, cudaMemcpyHostToDevice));
    CUDA_TRY(cudaMalloc(&file->entries, starts[file->word_count] * sizeof(uint32_t)));
    return true;
}

static bool build(InvertedFile *file, const FeatureSet *photos, int count, Building *building, Cancel *cancel,
                  Error *error) {
    int words = file->word_count = word_count_for(count);
    if (!(building->on_host = (uint32_t *)malloc((words + 1) * sizeof(uint32_t))))
        return fail(error, "out of host memory");
    CUDA_TRY(cudaMalloc(&building->word_of, (size_t)count * MAX_FEATURES * sizeof(uint16_t)));
    CUDA_TRY(cudaMalloc(&building->counts, words * sizeof(uint32_t)));
    CUDA_TRY(cudaMalloc(&file->words, words * sizeof(Descriptor)));
    CUDA_TRY(cudaMalloc(&file->starts, (words + 1) * sizeof(uint32_t)));

    draw_words<<<ceil_div(words, DRAW_THREADS), DRAW_THREADS>>>(photos, count, *file);
    CUDA_TRY(cudaGetLastError());
    if (!count_all(file, photos, count, building, cancel, error) || !lay_out_lists(file, building, error))
        return false;
    list_features<<<count, MAX_FEATURES>>>(photos, *file, building->word_of, building->counts);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaStreamSynchronize(0));
    return true;
}

bool inverted_file_build(InvertedFile *file, const FeatureSet *photos, int count, Cancel *cancel,
                         Error *error) {
    Building building = {};
    bool built = build(file, photos, count, &building, cancel, error);
    CUDA_RELEASE(cudaFree(building.word_of));
    CUDA_RELEASE(cudaFree(building.counts));
    free(building.on_host);
    if (!built)
        inverted_file_free(file);
    return built;
}

void inverted_file_free(InvertedFile *file) {
    CUDA_RELEASE(cudaFree(file->words));
    CUDA_RELEASE(cudaFree(file->starts));
    CUDA_RELEASE(cudaFree(file->entries));
    *file = InvertedFile{};
}
