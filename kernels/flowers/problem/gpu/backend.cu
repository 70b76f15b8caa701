// The GPU's backend: the database on the device, and a slot for each request of a batch.
#include <stdlib.h>

#include "base/host.h"
#include "kernels/device/device.h"
#include "kernels/flowers/problem/gpu/slot.cuh"

typedef struct {
    const GpuIndex *index;
    Slot slots[MAX_BATCH]; // opened as they are needed
} Instance;

static void index_destroy(void *handle) {
    GpuIndex *index = (GpuIndex *)handle;
    if (index) {
        CUDA_RELEASE(cudaFree(index->sets));
        CUDA_RELEASE(cudaFree(index->outlines));
        CUDA_RELEASE(cudaFree(index->tests));
    }
    free(index);
}

static bool fill_index(GpuIndex *index, const PhotoFeatures *photos, int count, Error *error) {
    BitTest tests[DESCRIPTOR_BITS];
    flower_bit_tests(tests);
    int device, major;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    CUDA_TRY(cudaMalloc(&index->sets, count * sizeof photos->set));
    CUDA_TRY(cudaMalloc(&index->outlines, count * sizeof(Descriptor)));
    CUDA_TRY(cudaMalloc(&index->tests, sizeof tests));
    index->photo_count = count;
    index->has_tensor_cores = major >= 8;

    // A two-dimensional copy takes one member from each photo, and lays them side by side.
    for (int set = 0; set < SETS; set++)
        CUDA_TRY(cudaMemcpy2D(&index->sets[(size_t)set * count], sizeof(FeatureSet), &photos->set[set],
                              sizeof *photos, sizeof(FeatureSet), count, cudaMemcpyHostToDevice));
    CUDA_TRY(cudaMemcpy2D(index->outlines, sizeof(Descriptor), &photos->outline, sizeof *photos,
                          sizeof(Descriptor), count, cudaMemcpyHostToDevice));
    CUDA_TRY(cudaStreamSynchronize(0)); // a copy from pageable memory may return before it has arrived
    return device_upload(index->tests, tests, sizeof tests, error);
}

static void *index_create(const PhotoFeatures *photos, int count, Error *error) {
    GpuIndex *index = (GpuIndex *)calloc(1, sizeof *index);
    if (!index)
        fail(error, "out of host memory");
    else if (device_enter(error) && fill_index(index, photos, count, error))
        return index;
    index_destroy(index);
    return NULL;
}

static void close_slots(Instance *instance) {
    for (Slot &slot : instance->slots)
        slot_close(&slot);
}

static void instance_destroy(void *handle) {
    if (handle)
        close_slots((Instance *)handle);
    free(handle);
}

static void *instance_create(const void *index, int, Error *error) {
    Instance *instance = (Instance *)calloc(1, sizeof *instance);
    if (instance)
        instance->index = (const GpuIndex *)index;
    else
        fail(error, "out of host memory");
    return instance;
}

static bool read_marks(const Slot *slot, const Batch *batch, Error *error) {
    const cudaEvent_t *marks = slot->marks;
    for (int stage = 0; batch->stage_ms && stage < STAGES; stage++)
        CUDA_TRY(cudaEventElapsedTime(&batch->stage_ms[stage], marks[stage], marks[stage + 1]));
    if (batch->times)
        CUDA_TRY(cudaEventElapsedTime(&batch->times->gpu_ms, marks[STAGE_UPLOAD], marks[STAGES]));
    return true;
}

// All are started before any is waited for, so that one's upload overlaps another's kernels.
static bool run_batch(Instance *instance, const Batch *batch, Error *error) {
    Slot *slots = instance->slots;
    for (int i = 0; i < batch->count; i++)
        if (!slots[i].sets && !slot_open(&slots[i], instance->index, error))
            return false;
    Marks marked = batch->stage_ms ? MARK_STAGES : batch->times ? MARK_ENDS : MARK_NOTHING;
    double start = host_now_ms();
    for (int i = 0; i < batch->count; i++) {
        slots[i].may_look_again = !batch->first_look_only;
        if (!slot_start(&slots[i], batch->rung, batch->pictures[i], i == 0 ? marked : MARK_NOTHING, error))
            return false;
    }
    if (batch->times)
        batch->times->queue_ms = (float)(host_now_ms() - start);
    for (int i = batch->count - 1; i >= 0; i--) {
        if (!cuda_ok(await_verdict(&slots[i]), "waiting for a verdict", error))
            return false;
        batch->verdicts[i] = slots[i].results->verdict;
    }
    return read_marks(&slots[0], batch, error);
}

// A slot that failed may be half made, so it starts again from nothing.
static bool classify_batch(void *handle, const Batch *batch, Error *error) {
    bool done = device_enter(error) && run_batch((Instance *)handle, batch, error);
    if (!done)
        close_slots((Instance *)handle);
    return done;
}

static bool inspect(void *handle, Workspace *workspace, uint32_t *matches, Error *error) {
    const Slot *slot = &((Instance *)handle)->slots[0];
    if (!slot->buffers.scratch)
        return fail(error, "its buffers are gone");
    CUDA_TRY(cudaMemcpy(workspace, &slot->buffers.scratch->work, sizeof *workspace, cudaMemcpyDeviceToHost));
    CUDA_TRY(cudaMemcpy(matches, slot->buffers.matches, sizeof *matches * slot->photo_count * MAX_FEATURES,
                        cudaMemcpyDeviceToHost));
    return true;
}

static bool keep_picture(void *handle, void *device_rgb, Error *error) {
    Slot *slot = &((Instance *)handle)->slots[0];
    if (!slot->buffers.scratch)
        return fail(error, "its buffers are gone");
    CUDA_TRY(cudaMemcpyAsync(device_rgb, slot->buffers.scratch->rgb, picture_bytes_of(slot),
                             cudaMemcpyDeviceToDevice, slot->stream));
    return cuda_ok(wait_for(slot), "cudaEventSynchronize", error);
}

const FlowerBackend *flower_gpu_backend(void) {
    static const FlowerBackend backend = {index_create,   index_destroy, instance_create, instance_destroy,
                                          classify_batch, inspect,       keep_picture};
    return &backend;
}
