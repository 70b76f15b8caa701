// petalscope rung
// place:   140
// label:   indexed
// summary: an index picks 1,000 photos, and only those are matched
// why:     An index finds the likely photos without a look at the rest, so the time grows far
//          more slowly than the database.
// change:  Searching an index
// shrinks: photos
// counter: instructions

#include "kernels/device/block.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The index is an inverted file, made once. It has a few thousand descriptors for its words,
// and lists every feature of every photo under the word that is nearest to it. So features
// that are alike are mostly in the same list. A request looks only in the lists near its own.
enum { THREADS = 256 };

// A block takes one feature of the request. Each thread finds the nearest of its share of the
// words, and the four nearest of those are kept: a like feature may be in a list next door.
__global__ void __launch_bounds__(THREADS)
    find_words(const FeatureSet *query, InvertedFile file, Probes *probes) {
    if ((int)blockIdx.x >= query->count)
        return;
    Descriptor own = query->descriptors[blockIdx.x];
    uint64_t best = 0;
    for (int w = threadIdx.x; w < file.word_count; w += THREADS) {
        Descriptor word = file.words[w];
        uint64_t key = sort_key(DESCRIPTOR_BITS - bits_apart(&own, &word), w);
        best = key > best ? key : best;
    }
    for (int probe = 0; probe < PROBES; probe++) {
        uint64_t winner = block_max(best);
        if (best != winner)
            continue;
        probes[blockIdx.x].word[probe] = sort_key_index(winner);
        if (probe == 0)
            probes[blockIdx.x].distance = DESCRIPTOR_BITS - (int)(winner >> 32);
        best = 0;
    }
}

// A block goes through one list, for one feature of the request. The words were drawn at
// random, so the nearest word shows how near chance alone comes. Only what is nearer votes
// for its photo. A caption that many photos share is among the words, and so gets few votes.
__global__ void __launch_bounds__(THREADS)
    vote(const FeatureSet *query, const FeatureSet *__restrict__ photos, InvertedFile file,
         const Probes *probes, uint32_t *votes) {
    if ((int)blockIdx.x >= query->count)
        return;
    Descriptor own = query->descriptors[blockIdx.x];
    int word = probes[blockIdx.x].word[blockIdx.y];
    int chance = min(probes[blockIdx.x].distance, MAX_DISTANCE);
    uint32_t end = file.starts[word + 1];
    for (uint32_t i = file.starts[word] + threadIdx.x; i < end; i += THREADS) {
        uint32_t photo = file.entries[i] / MAX_FEATURES;
        Descriptor other = photos[photo].descriptors[file.entries[i] % MAX_FEATURES];
        int nearer = chance - bits_apart(&own, &other);
        if (nearer > 0)
            atomicAdd(&votes[photo], nearer * nearer);
    }
}

// Votes go into 1,024 ranks, each 2 % above the last.
__device__ int rank_of(uint32_t votes) {
    return min((int)(32 * __log2f(votes + 1.0f)), RANKS - 1);
}

// One block picks the `wanted` photos with the most votes, and sorts nothing. A histogram
// finds the lowest rank that is let in, which is the cut. Scans then give each photo its place.
__global__ void __launch_bounds__(RANKS)
    pick_photos(const uint32_t *votes, int photo_count, int wanted, int *numbers) {
    __shared__ int histogram[RANKS], cut, room_at_cut;
    int t = threadIdx.x;
    histogram[t] = 0;
    __syncthreads();
    for (int photo = t; photo < photo_count; photo += RANKS)
        atomicAdd(&histogram[rank_of(votes[photo])], 1);
    __syncthreads();
    int total;
    int rank = RANKS - 1 - t;
    int higher = block_sum_before(histogram[rank], &total);
    if (higher < wanted && higher + histogram[rank] >= wanted) {
        cut = rank;
        room_at_cut = wanted - higher;
    }
    __syncthreads();

    // A thread takes a run of photos, so that they keep their order.
    int first = t * ceil_div(photo_count, RANKS);
    int end = min(first + ceil_div(photo_count, RANKS), photo_count);
    int above = 0;
    int tied = 0;
    for (int photo = first; photo < end; photo++) {
        above += rank_of(votes[photo]) > cut;
        tied += rank_of(votes[photo]) == cut;
    }
    above = block_sum_before(above, &total);
    tied = block_sum_before(tied, &total);
    for (int photo = first; photo < end; photo++) {
        rank = rank_of(votes[photo]);
        if (rank > cut || (rank == cut && tied < room_at_cut))
            numbers[above + min(tied, room_at_cut)] = photo;
        above += rank > cut;
        tied += rank == cut;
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
    pick_photos<<<1, RANKS, 0, stream>>>(s.votes, r->all_photos, r->photo_count, s.numbers);
    gather<<<r->photo_count, THREADS, 0, stream>>>(r->photos, s.numbers, s.candidates);
    return cudaGetLastError();
}

// Up to 1,000 photos, all are matched and the index is not used. Beyond that, it can miss.
void configure(Pipeline *pipeline) {
    pipeline->search = search;
    pipeline->candidates = 1000;
    pipeline->featured = {STAGE_MATCH, "the matching"};
}
