#include "kernels/numbers/numbers.cuh"
#include "kernels/offload/problem/work.cuh"

typedef struct {
    Resources resources;
    Work work;
    void *gpu_in, *gpu_out;
    KernelChoice choice;
} TripBuffers;

static void free_work(void *buffers) {
    work_free(&((TripBuffers *)buffers)->work);
}

static bool allocate(TripBuffers *buffers, const Run *run, Error *error) {
    Resources *resources = &buffers->resources;
    resources->on_close = free_work;
    return work_allocate(&buffers->work, run, error) &&
           resources_own(resources, OWNED_DEVICE, &buffers->gpu_in, work_in_bytes(&buffers->work), error) &&
           resources_own(resources, OWNED_DEVICE, &buffers->gpu_out,
                         work_in_bytes(&buffers->work) + sizeof(double), error);
}

// There must be room for these two arrays, and for the two that a whole trip allocates.
static void *open_buffers(const Run *run, Error *error) {
    Work work = {};
    work_follow(&work, run);
    TripBuffers *buffers =
        (TripBuffers *)resources_open(sizeof *buffers, 4.0 * (double)work_in_bytes(&work), 0, error);
    return resources_if_ready(buffers, buffers && allocate(buffers, run, error));
}

static bool stays_on_gpu(const Run *run) {
    return mode_has(run->mode, "keeps", "the data");
}

static bool reset(void *context, const Run *run, Error *error) {
    TripBuffers *buffers = (TripBuffers *)context;
    Work *work = &buffers->work;
    cudaStream_t stream = buffers->resources.stream;
    work_follow(work, run);
    buffers->choice = kernel_for(work, buffers->resources.resident_threads);
    work->depth = buffers->choice.depth;
    if (stays_on_gpu(run))
        fill_inputs<<<blocks_for(work->n, 256), 256, 0, stream>>>(buffers->gpu_in, work->type, work->inputs,
                                                                  work->n);
    else
        CUDA_TRY(cudaMemsetAsync(buffers->gpu_in, 0xff, work_in_bytes(work), stream));
    CUDA_TRY(cudaMemsetAsync(buffers->gpu_out, 0xff, work_out_bytes(work), stream));
    CUDA_TRY(cudaStreamSynchronize(stream));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *) {
    TripBuffers *buffers = (TripBuffers *)context;
    buffers->work.n = (size_t)run->settings.value[OFFLOAD_N];
    ((WorkOnGpu *)run->code)(buffers->choice, buffers->work, buffers->gpu_in, buffers->gpu_out,
                             buffers->resources.stream);
    return true;
}

static bool fetch(void *context, const Run *run, Error *error) {
    TripBuffers *buffers = (TripBuffers *)context;
    CUDA_TRY(cudaGetLastError());
    if (stays_on_gpu(run))
        CUDA_TRY(cudaMemcpy(buffers->work.out, buffers->gpu_out, work_out_bytes(&buffers->work),
                            cudaMemcpyDeviceToHost));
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
