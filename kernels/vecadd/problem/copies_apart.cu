// The two parts of a run with copies, each timed apart from the other: its kernel, and its copies.
#include <string.h>

#include "kernels/vecadd/problem/copies.cuh"

static bool download_to_c(CopyBuffers *buffers, int array, Error *error) {
    if (!copy_array(buffers, buffers->host[ARRAY_C], buffers->device[array], error))
        return false;
    CUDA_TRY(cudaStreamSynchronize(buffers->resources.stream));
    return true;
}

static bool reset_kernel(void *context, const Run *, Error *error) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    if (buffers->last_reset_by != &addition_kernel_alone &&
        !(copy_array(buffers, buffers->device[ARRAY_A], buffers->host[ARRAY_A], error) &&
          copy_array(buffers, buffers->device[ARRAY_B], buffers->host[ARRAY_B], error)))
        return false;
    buffers->last_reset_by = &addition_kernel_alone;
    return poison_on_device(buffers, ARRAY_C, error);
}

// In one chunk, on the stream that the stopwatch times.
static bool run_kernel(void *context, const Run *run, Error *) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    const CopyRung *rung = (const CopyRung *)run->code;
    rung->kernel_alone.call(
        {buffers, addition_size(run), addition_work(run), 1, &buffers->resources.stream, 1});
    return true;
}

static bool check_kernel(void *context, const Run *run, Check *result, Error *error) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    if (!download_to_c(buffers, ARRAY_C, error))
        return false;
    result->ok = sums_are_right(buffers->host[ARRAY_C], addition_size(run), addition_work(run));
    return true;
}

const Problem addition_kernel_alone = {.timing = TIMED_KERNELS,
                                       .name = "the kernel alone",
                                       .reset = reset_kernel,
                                       .run = run_kernel,
                                       .check = check_kernel};

// With no kernel to make c, a copy of a comes down in its place.
static bool reset_copies(void *context, const Run *, Error *error) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    if (buffers->last_reset_by != &addition_copies_alone &&
        !copy_array(buffers, buffers->device[ARRAY_C], buffers->host[ARRAY_A], error))
        return false;
    buffers->last_reset_by = &addition_copies_alone;
    return poison_on_device(buffers, ARRAY_A, error) && poison_on_device(buffers, ARRAY_B, error) &&
           download_to_c(buffers, ARRAY_A, error);
}

static bool run_copies(void *context, const Run *run, Error *error) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    float **host = buffers->host, **device = buffers->device;
    cudaStream_t up = buffers->streams[0], down = buffers->streams[1];
    size_t bytes = addition_size(run) * sizeof(float);
    CUDA_TRY(cudaMemcpyAsync(device[ARRAY_A], host[ARRAY_A], bytes, cudaMemcpyHostToDevice, up));
    CUDA_TRY(cudaMemcpyAsync(host[ARRAY_C], device[ARRAY_C], bytes, cudaMemcpyDeviceToHost, down));
    CUDA_TRY(cudaMemcpyAsync(device[ARRAY_B], host[ARRAY_B], bytes, cudaMemcpyHostToDevice, up));
    CUDA_TRY(cudaStreamSynchronize(up));
    CUDA_TRY(cudaStreamSynchronize(down));
    return true;
}

static bool check_copies(void *context, const Run *run, Check *result, Error *error) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    float **host = buffers->host;
    size_t bytes = addition_size(run) * sizeof(float);
    result->ok = memcmp(host[ARRAY_C], host[ARRAY_A], bytes) == 0;
    for (int input = ARRAY_A; input <= ARRAY_B; input++) {
        if (!download_to_c(buffers, input, error))
            return false;
        result->ok = result->ok && memcmp(host[ARRAY_C], host[input], bytes) == 0;
    }
    return true;
}

const Problem addition_copies_alone = {.timing = TIMED_END_TO_END,
                                       .name = "the copies alone",
                                       .reset = reset_copies,
                                       .run = run_copies,
                                       .check = check_copies};
