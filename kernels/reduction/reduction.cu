// Launches the ladder's kernels.
#include <math.h>
#include <type_traits>

#include "kernels/numbers/numbers.cuh"
#include "kernels/reduction/reduction.cuh"
#include "kernels/reduction/trees.cuh"
#include "kernels/trace/step.cuh"

enum { SMALLEST_BLOCK = 32, LARGEST_BLOCK = 1024 };

typedef struct {
    Resources resources;
    NumberType type;
    size_t capacity;
    void *numbers;
    double *levels[2]; // the trees' partial sums, turn about
    double *total;     // room for any accumulator
    TunedScratch tuned;
    double *global_tiles;
    char *cub_scratch;
    size_t cub_bytes;
    double depth;
} SumBuffers;

template <typename T> __device__ void add_by_swapping(T *total, T value) {
    typedef typename std::conditional<sizeof(T) == 4, unsigned, unsigned long long>::type Bits;
    Bits seen = *(Bits *)total, expected;
    do {
        expected = seen;
        T sum = *(T *)&expected + value;
        seen = atomicCAS((Bits *)total, expected, *(Bits *)&sum);
    } while (seen != expected);
}

// [atomic]
template <typename In, typename T> __global__ void sum_atomic(const In *in, size_t n, T *total, bool swap) {
    size_t i = thread_index();
    if (i < n && swap)
        add_by_swapping(total, T(in[i]));
    else if (i < n)
        atomicAdd(total, T(in[i]));
}
// [/atomic]

template <typename In, typename T>
static void launch_level(const SumBuffers *s, ReduceRun run, const In *in, size_t n, T *out) {
    unsigned blocks = blocks_for(n, run.block);
    size_t shared = run.block * sizeof(T);
    if (run.mode == REDUCE_GLOBAL) {
        note_launch("sum_global", (const void *)sum_global<In, T>, run.block);
        sum_global<<<blocks, run.block, 0, s->resources.stream>>>(in, n, out, (T *)s->global_tiles);
        return;
    }
    void (*const kernels[])(const In *, size_t, T *) = {sum_interleaved, sum_strided, sum_sequential,
                                                        sum_shuffle};
    note_launch("the tree", (const void *)kernels[run.mode - REDUCE_INTERLEAVED], run.block, shared);
    kernels[run.mode - REDUCE_INTERLEAVED]<<<blocks, run.block, shared, s->resources.stream>>>(in, n, out);
}

// Each launch leaves a sum a block, and the next adds those up.
template <typename In, typename T> static double launch_trees(const SumBuffers *s, ReduceRun run) {
    size_t left = blocks_for(run.n, run.block);
    T *out = (T *)(left == 1 ? s->total : s->levels[0]);
    launch_level(s, run, (const In *)s->numbers, run.n, out);
    int launches = 1;
    for (; left > 1; launches++) {
        const T *in = out;
        size_t n = left;
        left = blocks_for(n, run.block);
        out = (T *)(left == 1 ? s->total : s->levels[launches % 2]);
        launch_level(s, run, in, n, out);
    }
    return launches * log2(run.block);
}

template <typename In> static cudaError_t launch(SumBuffers *s, ReduceRun run) {
    typedef typename Accumulator<In>::Type T;
    const In *in = (const In *)s->numbers;
    if (run.mode == REDUCE_CUB) {
        // CUB does not state its order; it has at least a block of 128 threads on each multiprocessor.
        s->depth = (double)run.n / (128.0 * s->resources.multiprocessors) + 100;
        note_launch(NULL, (const void *)NULL, 0);
        return sum_with_cub(s->type, s->cub_scratch, &s->cub_bytes, in, s->total, run.n, s->resources.stream);
    }
    if (run.mode == REDUCE_ATOMIC) {
        s->depth = (double)run.n;
        note_launch("sum_atomic", (const void *)sum_atomic<In, T>, run.block);
        sum_atomic<<<blocks_for(run.n, run.block), run.block, 0, s->resources.stream>>>(
            in, run.n, (T *)s->total, run.compare_and_swap);
    } else if (run.mode == REDUCE_TUNED) {
        s->depth = launch_tuned(&s->resources, in, run.n, run.block, &s->tuned, (T *)s->total);
    } else {
        s->depth = launch_trees<In, T>(s, run);
    }
    return cudaGetLastError();
}

static bool fill(void *resources, Inputs inputs, size_t n, Error *error) {
    SumBuffers *s = (SumBuffers *)resources;
    fill_inputs<<<blocks_for(n, 256), 256, 0, s->resources.stream>>>(s->numbers, s->type, inputs, n);
    CUDA_TRY(cudaGetLastError());
    return true;
}

static bool allocate(SumBuffers *s, Error *error) {
    Resources *resources = &s->resources;
    size_t first_level = blocks_for(s->capacity, SMALLEST_BLOCK);
    if (!resources_own(resources, OWNED_DEVICE, &s->numbers, s->capacity * number_size(s->type), error) ||
        !resources_allocate(resources, OWNED_DEVICE, &s->levels[0], first_level, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &s->levels[1], blocks_for(first_level, SMALLEST_BLOCK),
                            error) ||
        !resources_allocate(resources, OWNED_DEVICE, &s->total, 1, error) ||
        !tuned_scratch_open(resources, &s->tuned, error))
        return false;
    return fill(s, INPUTS_RANDOM, s->capacity, error);
}

static void *open_buffers(NumberType type, size_t n, Error *error) {
    SumBuffers *s =
        (SumBuffers *)resources_open(sizeof *s, (double)n * ((double)number_size(type) + 0.3), 0, error);
    if (!s)
        return NULL;
    s->type = type;
    s->capacity = n;
    return resources_if_ready(s, allocate(s, error));
}

static bool prepare(void *resources, ReduceRun run, Error *error) {
    SumBuffers *s = (SumBuffers *)resources;
    size_t tile_bytes = (s->capacity + LARGEST_BLOCK) * (s->type == NUMBER_FLOAT ? 4 : 8);
    if (run.mode == REDUCE_GLOBAL && !s->global_tiles &&
        !(device_has_room((double)tile_bytes, error) &&
          resources_own(&s->resources, OWNED_DEVICE, (void **)&s->global_tiles, tile_bytes, error)))
        return false;
    if (run.mode == REDUCE_CUB && !s->cub_scratch) {
        CUDA_TRY(sum_with_cub(s->type, NULL, &s->cub_bytes, s->numbers, s->total, s->capacity,
                              s->resources.stream));
        if (!resources_allocate(&s->resources, OWNED_DEVICE, &s->cub_scratch, s->cub_bytes, error))
            return false;
    }
    CUDA_TRY(cudaMemsetAsync(s->total, run.mode == REDUCE_ATOMIC ? 0 : 0xff, sizeof *s->total,
                             s->resources.stream));
    return true;
}

static bool timed(void *resources, ReduceRun run, double *ms, Error *error) {
    SumBuffers *s = (SumBuffers *)resources;
    return stopwatch_start(&s->resources, error) &&
           cuda_ok(BY_TYPE(s->type, launch)(s, run), "the sum", error) &&
           stopwatch_stop(&s->resources, ms, error);
}

static bool traced(void *resources, ReduceRun run, Error *error) {
    SumBuffers *s = (SumBuffers *)resources;
    step_on(s->resources.stream, SPAN_KERNEL, "sum");
    return cuda_ok(BY_TYPE(s->type, launch)(s, run), "the sum", error) &&
           step_wait(s->resources.stream, error);
}

static bool last_sum(void *resources, Sum *sum, Error *error) {
    SumBuffers *s = (SumBuffers *)resources;
    double bits;
    CUDA_TRY(cudaMemcpy(&bits, s->total, sizeof bits, cudaMemcpyDeviceToHost));
    *sum = sum_of_bits(s->type, &bits, s->depth);
    return true;
}

const ReductionKernels reduction_kernels = {open_buffers, fill, prepare, timed, traced, last_sum, watch_tree};
