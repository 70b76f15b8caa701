#include "kernels/scan/problem/scan.cuh"

static __global__ void fill_numbers(unsigned *in, int n) {
    if (thread_index() < (size_t)n)
        in[thread_index()] = scan_input((int)thread_index());
}

static size_t scratch_bytes_for(int n) {
    return 65536 + (size_t)n / 16;
}

static bool prepare(ScanBuffers *buffers, int n, Error *error) {
    Resources *resources = &buffers->resources;
    buffers->capacity = n;
    buffers->scratch_bytes = scratch_bytes_for(n);
    if (!resources_allocate(resources, OWNED_DEVICE, &buffers->in, n, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->out, n, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->scratch, buffers->scratch_bytes, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->gave_up, 1, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->mistakes, 1, error))
        return false;
    fill_numbers<<<blocks_for(n, 256), 256, 0, resources->stream>>>(buffers->in, n);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaMemsetAsync(buffers->gave_up, 0, sizeof(unsigned), resources->stream));
    return true;
}

static void *open_buffers(const Run *run, Error *error) {
    double bytes = 2.0 * sizeof(unsigned) * scan_size(run) + (double)scratch_bytes_for(scan_size(run));
    ScanBuffers *buffers = (ScanBuffers *)resources_open(sizeof *buffers, bytes, 0, error);
    return resources_if_ready(buffers, buffers && prepare(buffers, scan_size(run), error));
}

static bool reset(void *context, const Run *run, Error *error) {
    ScanBuffers *buffers = (ScanBuffers *)context;
    if (mode_has(run->mode, "spare", "yes") && !buffers->spare &&
        !(device_has_room((double)sizeof(unsigned) * buffers->capacity, error) &&
          resources_allocate(&buffers->resources, OWNED_DEVICE, &buffers->spare, buffers->capacity, error)))
        return false;
    CUDA_TRY(
        cudaMemsetAsync(buffers->out, 0xff, sizeof(unsigned) * scan_size(run), buffers->resources.stream));
    return true;
}

static bool call_rung(void *buffers, const Run *run, Error *) {
    ((ScanCall *)run->code)(*(ScanBuffers *)buffers, scan_size(run));
    return true;
}

static __global__ void count_mistakes(const unsigned *out, int n, unsigned *mistakes) {
    if (thread_index() < (size_t)n && !scan_is_right_at(out, (int)thread_index()))
        atomicAdd(mistakes, 1);
}

// The flag is cleared only here, so it also tells of the timed runs before the last.
static bool check(void *context, const Run *run, Check *result, Error *error) {
    ScanBuffers *buffers = (ScanBuffers *)context;
    Resources *resources = &buffers->resources;
    unsigned mistakes, gave_up;
    CUDA_TRY(cudaMemsetAsync(buffers->mistakes, 0, sizeof mistakes, resources->stream));
    count_mistakes<<<blocks_for(scan_size(run), 256), 256, 0, resources->stream>>>(
        buffers->out, scan_size(run), buffers->mistakes);
    if (!resources_download(resources, &mistakes, buffers->mistakes, 1, error) ||
        !resources_download(resources, &gave_up, buffers->gave_up, 1, error))
        return false;
    CUDA_TRY(cudaMemsetAsync(buffers->gave_up, 0, sizeof gave_up, resources->stream));
    result->ok = mistakes == 0;
    return !gave_up || fail(error, "a block gave up waiting for the sum of an earlier tile");
}

const Problem scan_on_gpu = {.timing = TIMED_KERNELS,
                             .name = "scan",
                             .buffer_knobs = 1 << SCAN_N,
                             .fits_smaller_sizes = true,
                             .open = open_buffers,
                             .close = resources_close,
                             .reset = reset,
                             .run = call_rung,
                             .check = check};
