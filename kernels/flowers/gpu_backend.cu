// The GPU pipeline: a lane for each request of a batch.
#include <stdlib.h>

#include "kernels/device/device.h"
#include "kernels/flowers/gpu_lane.cuh"

typedef struct {
    const Gallery *gallery;
    GpuLane lanes[MAX_BATCH]; // opened as they are needed
} Pipeline;

static void gallery_destroy(void *handle) {
    Gallery *gallery = (Gallery *)handle;
    if (gallery) {
        CUDA_RELEASE(cudaFree(gallery->photos));
        CUDA_RELEASE(cudaFree(gallery->tests));
    }
    free(gallery);
}

static bool fill_gallery(Gallery *gallery, const FeatureSet *photos, int count, Error *error) {
    BitTest tests[DESCRIPTOR_BITS];
    flower_bit_tests(tests);
    int device, major;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    CUDA_TRY(cudaMalloc(&gallery->photos, count * sizeof *photos));
    CUDA_TRY(cudaMalloc(&gallery->tests, sizeof tests));
    gallery->count = count;
    gallery->has_tensor_cores = major >= 8;
    return device_upload(gallery->photos, photos, count * sizeof *photos, error) &&
           device_upload(gallery->tests, tests, sizeof tests, error);
}

static void *gallery_create(const FeatureSet *photos, int count, Error *error) {
    Gallery *gallery = (Gallery *)calloc(1, sizeof *gallery);
    if (!gallery)
        fail(error, "out of host memory");
    else if (device_enter(error) && fill_gallery(gallery, photos, count, error))
        return gallery;
    gallery_destroy(gallery);
    return NULL;
}

static void pipeline_destroy(void *handle) {
    Pipeline *p = (Pipeline *)handle;
    for (int i = 0; p && i < MAX_BATCH; i++)
        if (p->lanes[i].gallery)
            lane_close(&p->lanes[i]);
    free(p);
}

static void *pipeline_create(const void *gallery, int, Error *error) {
    Pipeline *p = (Pipeline *)calloc(1, sizeof *p);
    if (p)
        p->gallery = (const Gallery *)gallery;
    else
        fail(error, "out of host memory");
    return p;
}

static bool run_batch(Pipeline *p, const Batch *batch, Error *error) {
    GpuLane *lanes = p->lanes;
    for (int i = 0; i < batch->count; i++)
        if (!lanes[i].gallery && !lane_open(&lanes[i], p->gallery, error))
            return false;
    for (int i = 0; i < batch->count; i++)
        if (!lane_start(&lanes[i], batch->rung, batch->pictures[i], i == 0 && batch->stage_ms, error))
            return false;
    for (int i = batch->count - 1; i >= 0; i--)
        if (!lane_await(&lanes[i], error))
            return false;
    for (int i = 0; i < batch->count; i++)
        batch->verdicts[i] = *lane_verdict(&lanes[i]);
    for (int stage = 0; batch->stage_ms && stage < STAGES; stage++)
        CUDA_TRY(
            cudaEventElapsedTime(&batch->stage_ms[stage], lanes[0].marks[stage], lanes[0].marks[stage + 1]));
    return true;
}

// A lane that failed may be half made, so it starts again from nothing.
static bool classify(void *handle, const Batch *batch, Error *error) {
    Pipeline *p = (Pipeline *)handle;
    bool done = device_enter(error) && run_batch(p, batch, error);
    for (int i = 0; !done && i < MAX_BATCH; i++)
        if (p->lanes[i].gallery)
            lane_close(&p->lanes[i]);
    return done;
}

static bool inspect(void *handle, Workspace *workspace, uint32_t *matches, Error *error) {
    const GpuFrame *f = &((Pipeline *)handle)->lanes[0].frame;
    CUDA_TRY(cudaMemcpy(workspace, &f->scratch->work, sizeof *workspace, cudaMemcpyDeviceToHost));
    CUDA_TRY(cudaMemcpy(matches, f->matches, sizeof *matches * f->photo_count * MAX_FEATURES,
                        cudaMemcpyDeviceToHost));
    return true;
}

static bool keep_picture(void *handle, void *device_rgb, Error *error) {
    GpuLane *lane = &((Pipeline *)handle)->lanes[0];
    const GpuFrame *f = &lane->frame;
    if (f->rung == RUNG_NAIVE)
        return fail(error, "its buffers are gone");
    CUDA_TRY(cudaMemcpyAsync(device_rgb, f->scratch->rgb, picture_bytes_of(f), cudaMemcpyDeviceToDevice,
                             f->stream));
    return lane_await(lane, error);
}

const FlowerBackend *flower_gpu_backend(void) {
    static const FlowerBackend backend = {gallery_create, gallery_destroy, pipeline_create, pipeline_destroy,
                                          classify,       inspect,         keep_picture};
    return &backend;
}
