#include <math.h>

#include "kernels/numbers/numbers.cuh"
#include "kernels/reduction/problem/sum.cuh"

typedef struct {
    Resources resources;
    size_t capacity;
    void *numbers;
    double *levels[2]; // the blocks' sums: each launch reads one and writes the other
    double *total;     // room for any Total
    void *scratch, *tiles;
    const Mode *scratch_user;
    int launches; // in the last run
} SumBuffers;

static bool fill(void *context, const Run *run, Inputs inputs, Error *error) {
    SumBuffers *buffers = (SumBuffers *)context;
    size_t n = sum_size(run);
    fill_inputs<<<blocks_for(n, 256), 256, 0, buffers->resources.stream>>>(buffers->numbers, sum_type(run),
                                                                           inputs, n);
    CUDA_TRY(cudaGetLastError());
    return true;
}

static bool allocate(SumBuffers *buffers, const Run *run, Error *error) {
    Resources *resources = &buffers->resources;
    buffers->capacity = sum_size(run);
    size_t first_level = blocks_for(buffers->capacity, SMALLEST_BLOCK);
    return resources_own(resources, OWNED_DEVICE, &buffers->numbers,
                         buffers->capacity * number_size(sum_type(run)), error) &&
           resources_own(resources, OWNED_DEVICE, &buffers->scratch, SUM_SCRATCH_BYTES, error) &&
           resources_allocate(resources, OWNED_DEVICE, &buffers->levels[0], first_level, error) &&
           resources_allocate(resources, OWNED_DEVICE, &buffers->levels[1],
                              blocks_for(first_level, SMALLEST_BLOCK), error) &&
           resources_allocate(resources, OWNED_DEVICE, &buffers->total, 1, error) &&
           fill(buffers, run, INPUTS_RANDOM, error);
}

static void *open_buffers(const Run *run, Error *error) {
    double bytes = (double)sum_size(run) * ((double)number_size(sum_type(run)) + 0.3);
    SumBuffers *buffers = (SumBuffers *)resources_open(sizeof *buffers, bytes, 0, error);
    return resources_if_ready(buffers, buffers && allocate(buffers, run, error));
}

static bool allocate_tiles(SumBuffers *buffers, const Run *run, Error *error) {
    size_t bytes = (buffers->capacity + LARGEST_BLOCK) * (sum_type(run) == NUMBER_FLOAT ? 4 : 8);
    return device_has_room((double)bytes, error) &&
           resources_own(&buffers->resources, OWNED_DEVICE, &buffers->tiles, bytes, error);
}

static bool reset(void *context, const Run *run, Error *error) {
    SumBuffers *buffers = (SumBuffers *)context;
    cudaStream_t stream = buffers->resources.stream;
    if (mode_has(run->mode, "tiles", "yes") && !buffers->tiles && !allocate_tiles(buffers, run, error))
        return false;
    if (buffers->scratch_user != run->mode)
        CUDA_TRY(cudaMemsetAsync(buffers->scratch, 0, SUM_SCRATCH_BYTES, stream));
    buffers->scratch_user = run->mode;
    bool adds_to_total =
        mode_has(run->mode, "adds", "one by one") || mode_has(run->mode, "adds", "to the total");
    CUDA_TRY(cudaMemsetAsync(buffers->total, adds_to_total ? 0 : 0xff, sizeof *buffers->total, stream));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *) {
    SumBuffers *buffers = (SumBuffers *)context;
    const SumRung *rung = (const SumRung *)run->code;
    const double *knob = run->settings.value;
    NumberType type = sum_type(run);
    SumArguments arguments = {buffers->numbers,
                              sum_size(run),
                              buffers->total,
                              buffers->scratch,
                              buffers->tiles,
                              knob[REDUCTION_ADD] == 1,
                              (int)knob[REDUCTION_BLOCK],
                              buffers->resources.resident_threads,
                              buffers->resources.stream};
    buffers->launches = 0;
    do {
        size_t left = rung->of_sums[type] ? blocks_for(arguments.n, arguments.threads) : 1;
        arguments.out = left == 1 ? buffers->total : buffers->levels[buffers->launches % 2];
        (buffers->launches == 0 ? rung->of_inputs : rung->of_sums)[type](arguments);
        arguments.in = arguments.out;
        arguments.n = left;
        buffers->launches++;
    } while (arguments.n > 1);
    return true;
}

// The most additions that any one input goes through. Each may cost it one rounding.
static double depth_of(const SumBuffers *buffers, const Run *run) {
    double n = (double)sum_size(run), threads = run->settings.value[REDUCTION_BLOCK];
    if (mode_has(run->mode, "adds", "one by one"))
        return n;
    if (mode_has(run->mode, "adds", "to the total"))
        return n / threads + log2(threads);
    if (((const SumRung *)run->code)->of_sums[0])
        return buffers->launches * log2(threads);
    if (!mode_has(run->mode, "adds", "in tiles")) // at least 128 threads on each multiprocessor, as in CUB
        return n / (128.0 * buffers->resources.multiprocessors) + 100;
    double in_a_tile = 64.0 / (double)number_size(sum_type(run)),
           tiles = ceil(n / (threads * in_a_tile)); // for one thread
    double blocks = fmin(tiles, fmin(4096, buffers->resources.resident_threads / threads));
    return ceil(tiles / blocks) + 2 * in_a_tile + ceil(blocks / threads) + 20;
}

static bool read_sum(void *context, const Run *run, Sum *sum, Error *error) {
    SumBuffers *buffers = (SumBuffers *)context;
    double bits;
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaMemcpyAsync(&bits, buffers->total, sizeof bits, cudaMemcpyDeviceToHost,
                             buffers->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(buffers->resources.stream));
    *sum = sum_of_bits(sum_type(run), &bits, depth_of(buffers, run));
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, Error *error) {
    return sum_check({&sum_on_gpu, fill, read_sum}, buffers, run, result, error);
}

static size_t take_notes(const Run *run, double *values, size_t most) {
    const SumRung *rung = (const SumRung *)run->code;
    return rung->watch_tree ? rung->watch_tree((int)run->settings.value[REDUCTION_BLOCK], values, most) : 0;
}

const Problem sum_on_gpu = {.timing = TIMED_KERNELS,
                            .name = "sum",
                            .buffer_knobs = 1 << REDUCTION_TYPE | 1 << REDUCTION_N,
                            .fits_smaller_sizes = true,
                            .open = open_buffers,
                            .close = resources_close,
                            .reset = reset,
                            .run = call_rung,
                            .check = check,
                            .take_notes = take_notes};
