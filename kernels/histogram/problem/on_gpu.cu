#include <string.h>

#include "kernels/histogram/problem/count.cuh"

typedef struct {
    Resources resources;
    int capacity;
    ByteInput input; // that `in` holds, or BYTE_INPUTS for none
    uint8_t *in, *flower, *scratch;
    unsigned *bins;
} CountBuffers;

static bool allocate(CountBuffers *buffers, int n, Error *error) {
    Resources *resources = &buffers->resources;
    buffers->capacity = n;
    buffers->input = BYTE_INPUTS;
    if (!resources_allocate(resources, OWNED_DEVICE, &buffers->in, n, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->flower, GREY_FLOWER_BYTES, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->scratch, COUNT_SCRATCH_BYTES, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->bins, BIN_COUNT, error))
        return false;
    CUDA_TRY(cudaMemcpyAsync(buffers->flower, grey_flower(), GREY_FLOWER_BYTES, cudaMemcpyHostToDevice,
                             resources->stream));
    return true;
}

static void *open_buffers(const Run *run, Error *error) {
    double bytes = (double)count_size(run) + COUNT_SCRATCH_BYTES;
    CountBuffers *buffers = (CountBuffers *)resources_open(sizeof *buffers, bytes, 0, error);
    return resources_if_ready(buffers, buffers && allocate(buffers, count_size(run), error));
}

static __global__ void fill_bytes(uint8_t *in, int n, ByteInput input, const uint8_t *flower) {
    if (thread_index() < (size_t)n)
        in[thread_index()] = input_byte(input, flower, (int)thread_index());
}

// The bins are poisoned, so zeroing them is the rung's work and counts in its time, as it does in CUB's.
static bool reset(void *context, const Run *run, Error *error) {
    CountBuffers *buffers = (CountBuffers *)context;
    cudaStream_t stream = buffers->resources.stream;
    if (buffers->input != count_input(run)) {
        fill_bytes<<<blocks_for(buffers->capacity, 256), 256, 0, stream>>>(buffers->in, buffers->capacity,
                                                                           count_input(run), buffers->flower);
        CUDA_TRY(cudaGetLastError());
        buffers->input = count_input(run);
    }
    CUDA_TRY(cudaMemsetAsync(buffers->bins, 0xff, BIN_COUNT * sizeof(unsigned), stream));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *) {
    CountBuffers *buffers = (CountBuffers *)context;
    ((CountCall *)run->code)(buffers->in, buffers->bins, count_size(run), buffers->scratch,
                             buffers->resources.multiprocessors, buffers->resources.stream);
    return true;
}

static bool check(void *context, const Run *run, Check *result, Error *error) {
    CountBuffers *buffers = (CountBuffers *)context;
    unsigned bins[BIN_COUNT];
    if (!resources_download(&buffers->resources, bins, buffers->bins, BIN_COUNT, error))
        return false;
    result->ok = memcmp(bins, true_counts(count_input(run), count_size(run)), sizeof bins) == 0;
    return true;
}

const Problem count_on_gpu = {.timing = TIMED_KERNELS,
                              .name = "count",
                              .buffer_knobs = 1 << HISTOGRAM_N,
                              .fits_smaller_sizes = true,
                              .open = open_buffers,
                              .close = resources_close,
                              .reset = reset,
                              .run = call_rung,
                              .check = check};
