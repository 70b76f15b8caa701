// The GPU pipeline: one stream, with every buffer allocated beforehand.
#include <stdlib.h>

#include "kernels/device/check.cuh"
#include "kernels/device/device.h"
#include "kernels/flowers/gpu.cuh"
#include "kernels/trace/step.cuh"

typedef struct {
    FeatureSet *photos;
    int count;
} Gallery;

typedef struct {
    GpuFrame frame;
    Verdict *verdict;              // pinned
    cudaEvent_t marks[STAGES + 1]; // around the stages
    cudaEvent_t done;
} Pipeline;

static size_t matches_bytes(const GpuFrame *f) {
    return (size_t)f->photo_count * MAX_FEATURES * sizeof *f->matches;
}

static size_t picture_bytes(const GpuFrame *f) {
    return (size_t)f->width * f->height * 3;
}

static void gallery_destroy(void *handle) {
    Gallery *gallery = (Gallery *)handle;
    if (gallery)
        CUDA_RELEASE(cudaFree(gallery->photos));
    free(gallery);
}

static void *gallery_create(const FeatureSet *photos, int count, Fault *fault) {
    Gallery *gallery = (Gallery *)calloc(1, sizeof *gallery);
    size_t bytes = count * sizeof *photos;
    if (!gallery)
        fail(fault, "out of host memory");
    else if (device_enter(fault) && cuda_ok(cudaMalloc(&gallery->photos, bytes), "cudaMalloc", fault) &&
             device_upload(gallery->photos, photos, bytes, fault)) {
        gallery->count = count;
        return gallery;
    }
    gallery_destroy(gallery);
    return NULL;
}

static void pipeline_destroy(void *handle) {
    Pipeline *p = (Pipeline *)handle;
    if (!p)
        return;
    CUDA_RELEASE(cudaFree(p->frame.scratch));
    CUDA_RELEASE(cudaFree(p->frame.matches));
    CUDA_RELEASE(cudaFree(p->frame.votes));
    device_pinned_free(p->verdict);
    for (int i = 0; i <= STAGES; i++)
        if (p->marks[i])
            CUDA_RELEASE(cudaEventDestroy(p->marks[i]));
    if (p->done)
        CUDA_RELEASE(cudaEventDestroy(p->done));
    if (p->frame.stream)
        CUDA_RELEASE(cudaStreamDestroy(p->frame.stream));
    free(p);
}

// Sleeps until the stream is empty. cudaStreamSynchronize would spin on a core that the sources need.
static bool await(Pipeline *p, Fault *fault) {
    CUDA_TRY(cudaEventRecord(p->done, p->frame.stream));
    CUDA_TRY(cudaEventSynchronize(p->done));
    return true;
}

static bool allocate(Pipeline *p, const Gallery *gallery, Fault *fault) {
    GpuFrame *f = &p->frame;
    f->photos = gallery->photos;
    f->photo_count = gallery->count;
    CUDA_TRY(cudaStreamCreateWithFlags(&f->stream, cudaStreamNonBlocking));
    CUDA_TRY(cudaEventCreateWithFlags(&p->done, cudaEventBlockingSync | cudaEventDisableTiming));
    for (int i = 0; i <= STAGES; i++)
        CUDA_TRY(cudaEventCreate(&p->marks[i]));
    CUDA_TRY(cudaMallocHost(&p->verdict, sizeof *p->verdict));
    CUDA_TRY(cudaMalloc(&f->scratch, sizeof *f->scratch));
    CUDA_TRY(cudaMalloc(&f->matches, matches_bytes(f)));
    CUDA_TRY(cudaMalloc(&f->votes, f->photo_count * sizeof *f->votes));
    CUDA_TRY(cudaMemsetAsync(f->scratch, 0, sizeof *f->scratch, f->stream));
    CUDA_TRY(cudaMemsetAsync(f->matches, 0, matches_bytes(f), f->stream));
    CUDA_TRY(cudaMemsetAsync(f->votes, 0, f->photo_count * sizeof *f->votes, f->stream));
    BitTest tests[DESCRIPTOR_BITS];
    flower_bit_tests(tests);
    CUDA_TRY(cudaMemcpyAsync(f->scratch->tests, tests, sizeof tests, cudaMemcpyHostToDevice, f->stream));
    return await(p, fault);
}

static void *pipeline_create(const void *gallery, int, Fault *fault) {
    Pipeline *p = (Pipeline *)calloc(1, sizeof *p);
    if (!p)
        fail(fault, "out of host memory");
    else if (device_enter(fault) && allocate(p, (const Gallery *)gallery, fault))
        return p;
    pipeline_destroy(p);
    return NULL;
}

static cudaError_t queue_stage(Pipeline *p, Stage stage, const uint8_t *rgb) {
    static void (*const kernels[])(const GpuFrame *) = {gpu_filter,   gpu_pyramid, gpu_corners,
                                                        gpu_describe, gpu_match,   gpu_verify};
    const GpuFrame *f = &p->frame;
    step_on(f->stream,
            stage == STAGE_UPLOAD   ? SPAN_TO_GPU
            : stage == STAGE_RESULT ? SPAN_TO_CPU
                                    : SPAN_KERNEL,
            flower_stage_name(stage));
    if (stage == STAGE_UPLOAD)
        return cudaMemcpyAsync(f->scratch->rgb, rgb, picture_bytes(f), cudaMemcpyHostToDevice, f->stream);
    if (stage == STAGE_RESULT)
        return cudaMemcpyAsync(p->verdict, &f->scratch->verdict, sizeof(Verdict), cudaMemcpyDeviceToHost,
                               f->stream);
    kernels[stage - STAGE_FILTER](f);
    return cudaGetLastError();
}

static bool classify(void *handle, RgbView picture, Verdict *verdict, float stage_ms[STAGES], Fault *fault) {
    Pipeline *p = (Pipeline *)handle;
    if (!device_enter(fault))
        return false;
    p->frame.width = picture.width;
    p->frame.height = picture.height;
    p->frame.plan = flower_plan(picture.width, picture.height);
    for (int stage = 0; stage <= STAGES; stage++) {
        if (stage_ms)
            CUDA_TRY(cudaEventRecord(p->marks[stage], p->frame.stream));
        if (stage < STAGES)
            CUDA_TRY(queue_stage(p, (Stage)stage, picture.rgb));
    }
    step_on(p->frame.stream, SPAN_HOST_CALL, "wait");
    bool done = await(p, fault);
    step_end();
    if (!done)
        return false;
    *verdict = *p->verdict;
    for (int stage = 0; stage_ms && stage < STAGES; stage++)
        CUDA_TRY(cudaEventElapsedTime(&stage_ms[stage], p->marks[stage], p->marks[stage + 1]));
    return true;
}

static bool inspect(void *handle, Workspace *workspace, uint32_t *matches, Fault *fault) {
    const GpuFrame *f = &((Pipeline *)handle)->frame;
    CUDA_TRY(cudaMemcpy(workspace, &f->scratch->work, sizeof *workspace, cudaMemcpyDeviceToHost));
    CUDA_TRY(cudaMemcpy(matches, f->matches, matches_bytes(f), cudaMemcpyDeviceToHost));
    return true;
}

static bool keep_picture(void *handle, void *device_rgb, Fault *fault) {
    Pipeline *p = (Pipeline *)handle;
    const GpuFrame *f = &p->frame;
    CUDA_TRY(
        cudaMemcpyAsync(device_rgb, f->scratch->rgb, picture_bytes(f), cudaMemcpyDeviceToDevice, f->stream));
    return await(p, fault);
}

const FlowerBackend *flower_gpu_backend(void) {
    static const FlowerBackend backend = {gallery_create, gallery_destroy, pipeline_create, pipeline_destroy,
                                          classify,       inspect,         keep_picture};
    return &backend;
}
