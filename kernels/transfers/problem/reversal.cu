// One round trip: up, reverse, down.
#include "kernels/transfers/problem/reversal.cuh"

#include "kernels/device/resources.cuh"

typedef struct {
    Resources resources;
    Allocator allocator;
    float *host_in, *host_out, *in, *out;
} ReversalBuffers;

static void release_host_arrays(void *context) {
    ReversalBuffers *buffers = (ReversalBuffers *)context;
    release_with(buffers->allocator, &buffers->host_in);
    release_with(buffers->allocator, &buffers->host_out);
}

static bool prepare(ReversalBuffers *buffers, const Run *run, Error *error) {
    size_t n = trip_size(run);
    buffers->allocator = ((const ReversalRung *)run->code)->allocator;
    buffers->resources.on_close = release_host_arrays;
    if (!allocate_with(buffers->allocator, &buffers->host_in, n, error) ||
        !allocate_with(buffers->allocator, &buffers->host_out, n, error) ||
        !resources_allocate(&buffers->resources, OWNED_DEVICE, &buffers->in, n, error) ||
        !resources_allocate(&buffers->resources, OWNED_DEVICE, &buffers->out, n, error))
        return false;
    for (size_t i = 0; i < n; i++)
        buffers->host_in[i] = reversal_input(i);
    return true;
}

static void *open_buffers(const Run *run, Error *error) {
    double bytes = 2.0 * sizeof(float) * (double)trip_size(run);
    ReversalBuffers *buffers = (ReversalBuffers *)resources_open(sizeof *buffers, bytes, bytes, error);
    return resources_if_ready(buffers, buffers && prepare(buffers, run, error));
}

// All ones is a NaN. The host's output is poisoned by a copy, so that no dirty line of it waits in a CPU
// cache.
static bool reset(void *context, const Run *run, Error *error) {
    ReversalBuffers *buffers = (ReversalBuffers *)context;
    cudaStream_t stream = buffers->resources.stream;
    size_t bytes = trip_size(run) * sizeof(float);
    CUDA_TRY(cudaMemsetAsync(buffers->in, 0xff, bytes, stream));
    CUDA_TRY(cudaMemsetAsync(buffers->out, 0xff, bytes, stream));
    CUDA_TRY(cudaMemcpyAsync(buffers->host_out, buffers->out, bytes, cudaMemcpyDeviceToHost, stream));
    CUDA_TRY(cudaStreamSynchronize(stream));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *) {
    ReversalBuffers *buffers = (ReversalBuffers *)context;
    const ReversalRung *rung = (const ReversalRung *)run->code;
    rung->call(buffers->host_in, buffers->host_out, buffers->in, buffers->out, trip_size(run),
               trip_passes(run), buffers->resources.stream);
    return true;
}

static bool launch_kernels(void *context, const Run *run, Error *) {
    ReversalBuffers *buffers = (ReversalBuffers *)context;
    auto reverse = ((const ReversalRung *)run->code)->reverse;
    bool mapped = route_is_mapped(run->mode);
    float *in = mapped ? buffers->host_in : buffers->in, *out = mapped ? buffers->host_out : buffers->out;
    size_t n = trip_size(run);
    for (int pass = 0; pass < trip_passes(run); pass++)
        reverse<<<blocks_for(n, 256), 256, 0, buffers->resources.stream>>>(in, out, n);
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, Error *) {
    result->ok = reversal_is_right(((ReversalBuffers *)buffers)->host_out, trip_size(run));
    return true;
}

static const Phase phases[] = {{"upload", SPAN_TO_GPU, TRIP_UP},
                               {"reverse", SPAN_KERNEL, TRIP_KERNEL},
                               {"reverse, across the link", SPAN_KERNEL, TRIP_KERNEL},
                               {"download", SPAN_TO_CPU, TRIP_DOWN},
                               {}};

const Problem reversal_round_trip = {.timing = TIMED_END_TO_END,
                                     .name = "reverse",
                                     .buffer_knobs = 1 << TRANSFERS_N,
                                     .buffers_per_mode = true,
                                     .open = open_buffers,
                                     .close = resources_close,
                                     .reset = reset,
                                     .run = call_rung,
                                     .check = check,
                                     .phases = phases,
                                     .phases_on_gpu_clock = true};

const Problem reversal_on_cpu_clock = {.timing = TIMED_END_TO_END,
                                       .name = "reverse",
                                       .reset = reset,
                                       .run = call_rung,
                                       .check = check,
                                       .phases = phases};

const Problem reversal_kernels_alone = {
    .timing = TIMED_KERNELS, .name = "reverse", .reset = reset, .run = launch_kernels};
