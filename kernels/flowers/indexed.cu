// petalscope rung
// place:   140
// label:   indexed
// summary: an index picks 1,000 photos, and only those are matched
// why:     An index finds the likely photos without a look at the rest, so it scales well.
//          Rarely, it misses the right one.
// change:  Searching an index
// shrinks: photos
// counter: instructions

#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The index is an inverted file, and works as a book's index does. Its "words" are a few
// thousand descriptors, drawn at random from all photos. Every feature of every photo is
// listed under the word that it differs from least, so similar features share a list.
// A request looks through only the lists of the words near its own features.
enum { THREADS = 256 };

// A block takes one feature of the request, and finds the words whose lists it will probe, or
// look through. It takes four, since noise can move a feature nearer to another word.
__global__ void __launch_bounds__(THREADS)
    find_words(const FeatureSet *query, InvertedFile file, Probes *probes) {
    if ((int)blockIdx.x >= query->count)
        return;

    // Each thread finds the nearest of its share of the words. A key has the number of equal
    // bits above the word's number, so the largest key is the nearest word.
    Descriptor own = query->descriptors[blockIdx.x];
    uint64_t best = 0;
    for (int w = threadIdx.x; w < file.word_count; w += THREADS) {
        Descriptor word = file.words[w];
        uint64_t key = sort_key(DESCRIPTOR_BITS - bits_apart(&own, &word), w);
        best = key > best ? key : best;
    }

    // In each round, the thread with the block's largest key writes its word down.
    for (int probe = 0; probe < PROBES; probe++) {
        if (block_max(best) != best)
            continue;
        int w = sort_key_index(best);
        probes[blockIdx.x].word[probe] = w;
        if (probe == 0)
            probes[blockIdx.x].distance = bits_apart(&own, &file.words[w]);
        best = 0; // so that another thread wins the next round
    }
}

// A block goes through one list: blockIdx.x is the request's feature, and blockIdx.y the probe.
// A listed feature votes for its photo if it is nearer than the nearest word. Since the words
// are random, a feature that is further than that is no better than chance. This also weakens
// a caption that many photos share, because some of the words come from it.
__global__ void __launch_bounds__(THREADS)
    vote(const FeatureSet *query, const FeatureSet *__restrict__ photos, InvertedFile file,
         const Probes *probes, uint32_t *votes) {
    if ((int)blockIdx.x >= query->count)
        return;
    Descriptor own = query->descriptors[blockIdx.x];
    int word = probes[blockIdx.x].word[blockIdx.y];
    int by_chance = min(probes[blockIdx.x].distance, MAX_DISTANCE);
    uint32_t end = file.starts[word + 1];
    for (uint32_t i = file.starts[word] + threadIdx.x; i < end; i += THREADS) {
        uint32_t photo = file.entries[i] / MAX_FEATURES;
        uint32_t feature = file.entries[i] % MAX_FEATURES;
        Descriptor other = photos[photo].descriptors[feature];
        int lead = by_chance - bits_apart(&own, &other);
        if (lead > 0) // squared, so that a few close matches outweigh many loose ones
            atomicAdd(&votes[photo], lead * lead);
    }
}

// The bins of a histogram of the photos' votes. Each starts 2 % above the last.
enum { BINS = 1024 };

__device__ int bin_of(uint32_t votes) {
    return min((int)(32 * __log2f(votes + 1.0f)), BINS - 1);
}

// One block picks the `wanted` photos with the most votes, and sorts nothing. It uses a scan,
// block_sum_before, which gives each thread the sum of the values of all threads before it.
__global__ void __launch_bounds__(BINS)
    pick_photos(const uint32_t *votes, int photo_count, int wanted, int *numbers) {
    __shared__ int histogram[BINS], cut, room_at_cut;
    int t = threadIdx.x;
    histogram[t] = 0;
    __syncthreads();
    for (int photo = t; photo < photo_count; photo += BINS)
        atomicAdd(&histogram[bin_of(votes[photo])], 1);
    __syncthreads();

    // A thread takes a bin, from the top down. The cut is the bin where the places run out.
    int total;
    int own_bin = BINS - 1 - t;
    int in_higher_bins = block_sum_before(histogram[own_bin], &total);
    if (in_higher_bins < wanted && in_higher_bins + histogram[own_bin] >= wanted) {
        cut = own_bin;
        room_at_cut = wanted - in_higher_bins;
    }
    __syncthreads();

    // Now a thread takes a run of photos, and counts those above the cut and those at it.
    int first = t * ceil_div(photo_count, BINS);
    int end = min(first + ceil_div(photo_count, BINS), photo_count);
    int own_above = 0;
    int own_at_cut = 0;
    for (int photo = first; photo < end; photo++) {
        own_above += bin_of(votes[photo]) > cut;
        own_at_cut += bin_of(votes[photo]) == cut;
    }

    // A photo's place is the number picked before it. Those at the cut have nearly equal
    // votes, and the first of them get the room that is left.
    int above_before = block_sum_before(own_above, &total);
    int at_cut_before = block_sum_before(own_at_cut, &total);
    for (int photo = first; photo < end; photo++) {
        int bin = bin_of(votes[photo]);
        if (bin > cut || (bin == cut && at_cut_before < room_at_cut))
            numbers[above_before + min(at_cut_before, room_at_cut)] = photo;
        above_before += bin > cut;
        at_cut_before += bin == cut;
    }
}

// A block copies one candidate. Side by side, they look like a small database to the matching.
__global__ void __launch_bounds__(THREADS)
    gather(const FeatureSet *photos, const int *numbers, FeatureSet *candidates) {
    const uint4 *from = (const uint4 *)&photos[numbers[blockIdx.x]];
    uint4 *to = (uint4 *)&candidates[blockIdx.x];
    for (unsigned i = threadIdx.x; i < sizeof(FeatureSet) / sizeof(uint4); i += THREADS)
        to[i] = from[i];
}

// r->photos are still all of the database here, and r->photo_count is how many to pick.
cudaError_t search(const GpuRequest *r, InvertedFile file) {
    Search s = r->search;
    cudaStream_t stream = r->stream;
    cudaError_t status = cudaMemsetAsync(s.votes, 0, r->all_photos * sizeof(uint32_t), stream);
    if (status != cudaSuccess)
        return status;
    dim3 lists(MAX_FEATURES, PROBES);
    find_words<<<MAX_FEATURES, THREADS, 0, stream>>>(r->query, file, s.probes);
    vote<<<lists, THREADS, 0, stream>>>(r->query, r->photos, file, s.probes, s.votes);
    pick_photos<<<1, BINS, 0, stream>>>(s.votes, r->all_photos, r->photo_count, s.numbers);
    gather<<<r->photo_count, THREADS, 0, stream>>>(r->photos, s.numbers, s.candidates);
    return cudaGetLastError();
}

// Up to 1,000 photos, all are matched and the index is not used. Beyond that, it can miss.
void configure(Pipeline *pipeline) {
    pipeline->search = search;
    pipeline->candidates = 1000;
    pipeline->featured = {STAGE_MATCH, "the matching"};
}
