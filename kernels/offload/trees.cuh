// The ladder's kernels. In is the input's type and T the accumulator's. Each tree leaves one sum a block.
#pragma once

#include "kernels/device/block.cuh"
#include "kernels/device/resources.cuh"
#include "kernels/trace/step.cuh"

template <typename T> __device__ __forceinline__ T *shared_tile() {
    extern __shared__ __align__(16) unsigned char bytes[];
    return (T *)bytes;
}

template <typename T> __device__ __forceinline__ T shuffle_down(T value, int lanes) {
    return __shfl_down_sync(WHOLE_WARP, value, lanes);
}

template <typename T, typename In> __device__ __forceinline__ T input_or_zero(const In *in, size_t n) {
    return thread_index() < n ? T(in[thread_index()]) : T();
}

template <typename In, typename T> __global__ void sum_global(const In *in, size_t n, T *out, T *scratch) {
    T *tile = &scratch[(size_t)blockIdx.x * blockDim.x];
    unsigned t = threadIdx.x;
    tile[t] = input_or_zero<T>(in, n);
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (t % (2 * step) == 0)
            tile[t] += tile[t + step];
    }
    if (t == 0)
        out[blockIdx.x] = tile[0];
}

template <typename In, typename T> __global__ void sum_interleaved(const In *in, size_t n, T *out) {
    T *tile = shared_tile<T>();
    unsigned t = threadIdx.x;
    tile[t] = input_or_zero<T>(in, n);
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (t % (2 * step) == 0)
            tile[t] += tile[t + step];
    }
    if (t == 0)
        out[blockIdx.x] = tile[0];
}

template <typename In, typename T> __global__ void sum_strided(const In *in, size_t n, T *out) {
    T *tile = shared_tile<T>();
    unsigned t = threadIdx.x;
    tile[t] = input_or_zero<T>(in, n);
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        unsigned i = 2 * step * t;
        if (i < blockDim.x)
            tile[i] += tile[i + step];
    }
    if (t == 0)
        out[blockIdx.x] = tile[0];
}

template <typename In, typename T> __global__ void sum_sequential(const In *in, size_t n, T *out) {
    T *tile = shared_tile<T>();
    unsigned t = threadIdx.x;
    tile[t] = input_or_zero<T>(in, n);
    for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
        __syncthreads();
        if (t < step)
            tile[t] += tile[t + step];
    }
    if (t == 0)
        out[blockIdx.x] = tile[0];
}

template <typename T> __device__ T sum_of_warp(T value) {
    for (int step = WARP / 2; step > 0; step /= 2)
        value += shuffle_down(value, step);
    return value;
}

template <typename T> __device__ T sum_of_block(T value) {
    T *tile = shared_tile<T>();
    unsigned t = threadIdx.x;
    value = sum_of_warp(value);
    if (t % WARP == 0)
        tile[t / WARP] = value;
    __syncthreads();
    if (t < WARP)
        value = sum_of_warp(t < blockDim.x / WARP ? tile[t] : T());
    return value;
}

template <typename In, typename T> __global__ void sum_shuffle(const In *in, size_t n, T *out) {
    T sum = sum_of_block(input_or_zero<T>(in, n));
    if (threadIdx.x == 0)
        out[blockIdx.x] = sum;
}

enum { TUNED_LOADS = 4, MAX_TUNED_BLOCKS = 4096 };

template <typename In> struct __align__(16) Pack {
    enum { COUNT = 16 / sizeof(In) };
    In item[COUNT];
};

// Read once and never again, so it should be the first to leave the cache.
template <typename In> __device__ __forceinline__ Pack<In> load_pack(const In *in, size_t index) {
    int4 bits = __ldcs((const int4 *)in + index);
    Pack<In> pack;
    memcpy(&pack, &bits, sizeof pack);
    return pack;
}

template <typename T, typename In>
__device__ __forceinline__ T sum_of_packs(const Pack<In> (&packs)[TUNED_LOADS]) {
    T sums[TUNED_LOADS];
    UNROLL for (int k = 0; k < TUNED_LOADS; k++) {
        sums[k] = T(packs[k].item[0]);
        UNROLL for (int i = 1; i < Pack<In>::COUNT; i++) sums[k] += T(packs[k].item[i]);
    }
    UNROLL for (int k = 1; k < TUNED_LOADS; k++) sums[0] += sums[k];
    return sums[0];
}

// What is left after the last whole tile.
template <typename T, typename In>
__device__ __forceinline__ T sum_of_rest(const In *in, size_t from, size_t n) {
    T sum = T();
#pragma unroll 1
    for (size_t i = from + thread_index(); i < n; i += gridDim.x * blockDim.x)
        sum += T(in[i]);
    return sum;
}

// A block's sum travels in 64-bit words that each hold 32 bits of it and the number of the launch. A word
// arrives whole, so whoever sees the right number has the data too, and no fence or counter is needed.
template <typename T> struct PartialSum {
    enum { WORDS = sizeof(T) / 4 };
    unsigned long long word[WORDS];
};

template <typename T>
__device__ __forceinline__ void post(volatile PartialSum<T> *partial, T sum, unsigned launch) {
    unsigned bits[PartialSum<T>::WORDS];
    memcpy(bits, &sum, sizeof sum);
    UNROLL for (int w = 0; w < PartialSum<T>::WORDS; w++) partial->word[w] =
        (unsigned long long)launch << 32 | bits[w];
}

template <typename T>
__device__ __forceinline__ T await_partial(const volatile PartialSum<T> *partial, unsigned launch) {
    unsigned bits[PartialSum<T>::WORDS];
    UNROLL for (int w = 0; w < PartialSum<T>::WORDS; w++) {
        unsigned long long word;
        while ((word = partial->word[w]) >> 32 != launch)
            continue;
        bits[w] = (unsigned)word;
    }
    T sum;
    memcpy(&sum, bits, sizeof sum);
    return sum;
}

// The order of its additions depends on the grid alone, so it gives the same bits on every run. Only the
// last block waits, so the others always have room to run.
template <typename In, typename T>
__global__ void sum_tuned(const In *in, size_t n, unsigned tiles, PartialSum<T> *partials, unsigned launch,
                          T *total) {
    size_t tile = TUNED_LOADS * blockDim.x;
    T sum = T();
#pragma unroll 1
    for (unsigned at = blockIdx.x; at < tiles; at += gridDim.x) {
        Pack<In> packs[TUNED_LOADS];
        UNROLL for (int k = 0; k < TUNED_LOADS; k++) packs[k] =
            load_pack(in, at * tile + k * blockDim.x + threadIdx.x);
        sum += sum_of_packs<T>(packs);
    }
    sum += sum_of_rest<T>(in, tiles * tile * Pack<In>::COUNT, n);
    sum = sum_of_block(sum);
    if (threadIdx.x == 0)
        post(&partials[blockIdx.x], sum, launch);
    if (blockIdx.x != gridDim.x - 1)
        return;
    sum = T();
#pragma unroll 1
    for (unsigned i = threadIdx.x; i < gridDim.x; i += blockDim.x)
        sum += await_partial(&partials[i], launch);
    __syncthreads();
    sum = sum_of_block(sum);
    if (threadIdx.x == 0)
        *total = sum;
}

typedef struct {
    PartialSum<double> *partials; // MAX_TUNED_BLOCKS of them, on the GPU
    unsigned launches;
} TunedScratch;

static inline bool tuned_scratch_open(Resources *resources, TunedScratch *scratch, Error *error) {
    if (!resources_allocate(resources, OWNED_DEVICE, &scratch->partials, MAX_TUNED_BLOCKS, error))
        return false;
    CUDA_TRY(cudaMemsetAsync(scratch->partials, 0, MAX_TUNED_BLOCKS * sizeof *scratch->partials,
                             resources->stream));
    return true;
}

// At most as many blocks as the GPU holds at once. Returns the most
// additions that an input goes through.
template <typename In, typename T>
double launch_tuned(const Resources *resources, const In *in, size_t n, int block, TunedScratch *scratch,
                    T *total) {
    size_t tile = (size_t)block * TUNED_LOADS * Pack<In>::COUNT;
    unsigned tiles = blocks_for(n, tile);
    unsigned blocks = min(tiles, (unsigned)int_min(MAX_TUNED_BLOCKS, resources->resident_threads / block));
    note_launch("sum_tuned", (const void *)sum_tuned<In, T>, block, WARP * sizeof(T));
    sum_tuned<<<blocks, block, WARP * sizeof(T), resources->stream>>>(
        in, n, (unsigned)(n / tile), (PartialSum<T> *)scratch->partials, ++scratch->launches, total);
    return blocks_for(tiles, blocks) + 2 * TUNED_LOADS * Pack<In>::COUNT + blocks_for(blocks, block) + 20;
}
