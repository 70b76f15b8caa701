// Vector add with explicit copies between the host's arrays and the GPU's.
#include "kernels/vecadd/problem/copies.cuh"

#include "base/host.h"

double copies_fill_ms(const void *buffers) {
    return ((const CopyBuffers *)buffers)->fill_ms;
}

// All ones is a NaN.
bool poison_on_device(CopyBuffers *buffers, int array, Error *error) {
    CUDA_TRY(cudaMemsetAsync(buffers->device[array], 0xff, buffers->capacity * sizeof(float),
                             buffers->resources.stream));
    return true;
}

bool copy_array(CopyBuffers *buffers, float *to, const float *from, Error *error) {
    CUDA_TRY(cudaMemcpyAsync(to, from, buffers->capacity * sizeof(float), cudaMemcpyDefault,
                             buffers->resources.stream));
    return true;
}

static void release_what_the_rung_made(void *context) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    for (cudaStream_t stream : buffers->streams)
        if (stream)
            CUDA_RELEASE(cudaStreamDestroy(stream));
    for (float *&array : buffers->host)
        release_with(buffers->allocator, &array);
}

static bool prepare(CopyBuffers *buffers, const Run *run, Error *error) {
    const CopyCalls *rung = &((const CopyRung *)run->code)->whole;
    size_t n = buffers->capacity = addition_size(run);
    buffers->allocator = rung->allocator;
    buffers->resources.on_close = release_what_the_rung_made;
    for (int i = 0; i < VECADD_ARRAYS; i++)
        if (!allocate_with(rung->allocator, &buffers->host[i], n, error) ||
            !resources_allocate(&buffers->resources, OWNED_DEVICE, &buffers->device[i], n, error))
            return false;
    for (cudaStream_t &stream : buffers->streams)
        stream = rung->create_stream();
    if (!cuda_ok(cudaGetLastError(), "create_stream", error))
        return false;
    float *a = buffers->host[ARRAY_A], *b = buffers->host[ARRAY_B];
    double start = host_now_ms();
    for (size_t i = 0; i < n; i++) {
        a[i] = input_a(i);
        b[i] = input_b(i);
    }
    buffers->fill_ms = host_now_ms() - start;
    return true;
}

static void *open_buffers(const Run *run, Error *error) {
    if (!addition_is_brief(run, error))
        return NULL;
    double bytes = VECADD_ARRAYS * sizeof(float) * (double)addition_size(run);
    CopyBuffers *buffers = (CopyBuffers *)resources_open(sizeof *buffers, bytes, bytes, error);
    return resources_if_ready(buffers, buffers && prepare(buffers, run, error));
}

// The host's c is poisoned by a copy, so that no dirty line of it waits in a CPU cache.
static bool reset(void *context, const Run *run, Error *error) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    if (!addition_is_brief(run, error))
        return false;
    buffers->last_reset_by = &addition_with_copies;
    for (int i = 0; i < VECADD_ARRAYS; i++)
        if (!poison_on_device(buffers, i, error))
            return false;
    if (!copy_array(buffers, buffers->host[ARRAY_C], buffers->device[ARRAY_C], error))
        return false;
    CUDA_TRY(cudaStreamSynchronize(buffers->resources.stream));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *) {
    CopyBuffers *buffers = (CopyBuffers *)context;
    const CopyRung *rung = (const CopyRung *)run->code;
    const double *knob = run->settings.value;
    rung->whole.call({buffers, addition_size(run), addition_work(run), (int)knob[VECADD_KNOB_CHUNKS],
                      buffers->streams, (int)knob[VECADD_KNOB_STREAMS]});
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, Error *) {
    result->ok =
        sums_are_right(((CopyBuffers *)buffers)->host[ARRAY_C], addition_size(run), addition_work(run));
    return true;
}

static const Phase phases[] = {
    {"a", SPAN_TO_GPU}, {"b", SPAN_TO_GPU}, {"add", SPAN_KERNEL}, {"c", SPAN_TO_CPU}, {}};

const Problem addition_with_copies = {.timing = TIMED_END_TO_END,
                                      .name = "add",
                                      .buffer_knobs = 1 << VECADD_KNOB_N,
                                      .buffers_per_mode = true,
                                      .open = open_buffers,
                                      .close = resources_close,
                                      .reset = reset,
                                      .run = call_rung,
                                      .check = check,
                                      .phases = phases};
