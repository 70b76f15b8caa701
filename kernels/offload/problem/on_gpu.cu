#include "kernels/numbers/numbers.cuh"
#include "kernels/offload/problem/work.cuh"

typedef struct {
    Resources resources;
    Work work;
    KernelChoice choice;
    size_t largest_bytes;  // of the input, at the size that these were opened for
    const TripCode *owner; // the rung that allocated the next two, or NULL
    void *gpu_in, *gpu_out;
    size_t uploaded_n; // gpu_in holds this many inputs of that kind; 0 for none
    Inputs uploaded_inputs;
} TripBuffers;

static void release_gpu_arrays(TripBuffers *buffers) {
    if (buffers->owner)
        buffers->owner->release(buffers->gpu_in, buffers->gpu_out);
    buffers->owner = NULL;
    buffers->uploaded_n = 0;
}

static void release_arrays(void *context) {
    TripBuffers *buffers = (TripBuffers *)context;
    release_gpu_arrays(buffers);
    work_free(&buffers->work);
}

// The rungs share the host's arrays, which are slow to fill. Each allocates those on the GPU with its own
// code.
static bool allocate_gpu_arrays(TripBuffers *buffers, const Run *run, Error *error) {
    const TripCode *code = ((const GpuRung *)run->code)->of_type[buffers->work.type];
    if (buffers->owner == code)
        return true;
    release_gpu_arrays(buffers);
    code->allocate(&buffers->gpu_in, &buffers->gpu_out, buffers->largest_bytes,
                   buffers->largest_bytes +
                       sizeof(double)); // a sum's total may be wider than its one element
    buffers->owner = code;
    bool allocated = cuda_ok(cudaGetLastError(), "allocate", error) &&
                     ((buffers->gpu_in && buffers->gpu_out) || fail(error, "allocate gave no memory"));
    if (!allocated)
        release_gpu_arrays(buffers);
    return allocated;
}

// There must be room for these two arrays, and for the two that a whole trip allocates.
static void *open_buffers(const Run *run, Error *error) {
    Work work = {};
    work_follow(&work, run);
    TripBuffers *buffers =
        (TripBuffers *)resources_open(sizeof *buffers, 4.0 * (double)work_in_bytes(&work), 0, error);
    if (!buffers)
        return NULL;
    buffers->largest_bytes = work_in_bytes(&work);
    buffers->resources.on_close = release_arrays;
    return resources_if_ready(buffers, work_allocate(&buffers->work, run, error) &&
                                           allocate_gpu_arrays(buffers, run, error));
}

static bool stays_on_gpu(const Run *run) {
    return mode_has(run->mode, "keeps", "the data");
}

static bool upload_once(TripBuffers *buffers, Error *error) {
    const Work *work = &buffers->work;
    if (buffers->uploaded_n == work->n && buffers->uploaded_inputs == work->inputs)
        return true;
    buffers->owner->upload(*work, buffers->gpu_in);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(
        cudaStreamSynchronize(cudaStreamLegacy)); // a copy from pageable memory may return before its end
    buffers->uploaded_n = work->n;
    buffers->uploaded_inputs = work->inputs;
    return true;
}

static bool reset(void *context, const Run *run, Error *error) {
    TripBuffers *buffers = (TripBuffers *)context;
    Work *work = &buffers->work;
    cudaStream_t stream = buffers->resources.stream;
    work_follow(work, run);
    if (!allocate_gpu_arrays(buffers, run, error))
        return false;
    buffers->choice = kernel_for(work, buffers->owner->square, buffers->resources.resident_threads);
    work->depth = buffers->choice.depth;
    if (!stays_on_gpu(run))
        CUDA_TRY(cudaMemsetAsync(buffers->gpu_in, 0xff, work_in_bytes(work), stream));
    else if (!upload_once(buffers, error))
        return false;
    CUDA_TRY(cudaMemsetAsync(buffers->gpu_out, 0xff, work_out_bytes(work), stream));
    CUDA_TRY(cudaStreamSynchronize(stream));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *) {
    TripBuffers *buffers = (TripBuffers *)context;
    buffers->work.n = (size_t)run->settings.value[OFFLOAD_N];
    buffers->owner->call(buffers->choice, buffers->work, buffers->gpu_in, buffers->gpu_out,
                         buffers->resources.stream);
    return true;
}

static bool fetch(void *context, const Run *run, Error *error) {
    TripBuffers *buffers = (TripBuffers *)context;
    if (stays_on_gpu(run))
        buffers->owner->download(buffers->work, buffers->gpu_out);
    CUDA_TRY(cudaGetLastError());
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, Error *error) {
    return work_check(&work_on_gpu, buffers, &((TripBuffers *)buffers)->work, fetch, run, result, error);
}

static const Phase phases[] = {
    {"cudaMalloc", SPAN_HOST_CALL, COST_MALLOC}, {"upload", SPAN_TO_GPU, COST_UPLOAD},
    {"kernel", SPAN_KERNEL, COST_KERNEL},        {"download", SPAN_TO_CPU, COST_DOWNLOAD},
    {"cudaFree", SPAN_HOST_CALL, COST_FREE},     {}};

const Problem work_on_gpu = {.timing = TIMED_END_TO_END,
                             .buffer_knobs = 1 << OFFLOAD_TYPE | 1 << OFFLOAD_N,
                             .fits_smaller_sizes = true,
                             .open = open_buffers,
                             .close = resources_close,
                             .reset = reset,
                             .run = call_rung,
                             .check = check,
                             .phases = phases,
                             .flushes_l2 = true};

// The waves take another path on poison, so the kernel needs its real inputs.
static bool reset_with_inputs(void *context, const Run *run, Error *error) {
    TripBuffers *buffers = (TripBuffers *)context;
    if (!reset(buffers, run, error))
        return false;
    const Work *work = &buffers->work;
    cudaStream_t stream = buffers->resources.stream;
    fill_inputs<<<blocks_for(work->n, 256), 256, 0, stream>>>(buffers->gpu_in, work->type, work->inputs,
                                                              work->n);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaStreamSynchronize(stream));
    return true;
}

static bool launch_kernels(void *context, const Run *, Error *) {
    TripBuffers *buffers = (TripBuffers *)context;
    const KernelChoice &choice = buffers->choice;
    AnyKernel *kernel = choice.kernel;
    for (int pass = 0; pass < buffers->work.passes; pass++)
        kernel<<<choice.blocks, choice.threads, 0, buffers->resources.stream>>>(
            buffers->gpu_in, buffers->gpu_out, buffers->work.n);
    return true;
}

const Problem work_kernels_alone = {
    .timing = TIMED_KERNELS, .name = "kernel", .reset = reset_with_inputs, .run = launch_kernels};
