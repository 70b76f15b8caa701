#include "kernels/numbers/numbers.cuh"
#include "kernels/occupancy/problem/scale.cuh"

static size_t size_of(const Run *run) {
    return (size_t)run->settings.value[OCCUPANCY_N];
}

static bool prepare(ScaleBuffers *buffers, size_t n, Error *error) {
    Resources *resources = &buffers->resources;
    int device;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(
        cudaDeviceGetAttribute(&buffers->most_shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
    if (!resources_allocate(resources, OWNED_DEVICE, &buffers->in, n, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->out, n, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->mistakes, 1, error))
        return false;
    fill_inputs<<<blocks_for(n, 256), 256, 0, resources->stream>>>(buffers->in, NUMBER_FLOAT, INPUTS_RANDOM,
                                                                   n);
    CUDA_TRY(cudaGetLastError());
    return true;
}

static void *open_buffers(const Run *run, Error *error) {
    ScaleBuffers *buffers =
        (ScaleBuffers *)resources_open(sizeof *buffers, 8.0 * (double)size_of(run), 0, error);
    return resources_if_ready(buffers, buffers && prepare(buffers, size_of(run), error));
}

// All ones is a NaN, so a float that the rung leaves out fails the check.
static bool reset(void *context, const Run *run, Error *error) {
    ScaleBuffers *buffers = (ScaleBuffers *)context;
    if (mode_uses_knob(run->mode, OCCUPANCY_SHARED) &&
        run->settings.value[OCCUPANCY_SHARED] * 1024 > buffers->most_shared_bytes)
        return refuse(error, "this GPU gives a block at most %d KiB of shared memory",
                      buffers->most_shared_bytes / 1024);
    CUDA_TRY(cudaMemsetAsync(buffers->out, 0xff, size_of(run) * sizeof(float), buffers->resources.stream));
    return true;
}

static bool call_rung(void *buffers, const Run *run, Error *) {
    ((const ScaleRung *)run->code)->call(*(ScaleBuffers *)buffers, run);
    return true;
}

static __global__ void count_mistakes(const float *out, size_t n, unsigned *mistakes) {
    size_t i = thread_index();
    if (i < n && out[i] != 2 * random_float(i))
        atomicAdd(mistakes, 1);
}

static bool check(void *context, const Run *run, Check *result, Error *error) {
    ScaleBuffers *buffers = (ScaleBuffers *)context;
    cudaStream_t stream = buffers->resources.stream;
    unsigned mistakes;
    CUDA_TRY(cudaMemsetAsync(buffers->mistakes, 0, sizeof mistakes, stream));
    count_mistakes<<<blocks_for(size_of(run), 256), 256, 0, stream>>>(buffers->out, size_of(run),
                                                                      buffers->mistakes);
    if (!resources_download(&buffers->resources, &mistakes, buffers->mistakes, 1, error))
        return false;
    result->ok = mistakes == 0;
    return true;
}

const Problem scale_on_gpu = {.timing = TIMED_KERNELS,
                              .name = "scale",
                              .buffer_knobs = 1 << OCCUPANCY_N,
                              .fits_smaller_sizes = true,
                              .open = open_buffers,
                              .close = resources_close,
                              .reset = reset,
                              .run = call_rung,
                              .check = check};
