// The GPU's backend: it takes a batch through a slot for each request.
#include <stdlib.h>

#include "base/host.h"
#include "kernels/device/device.h"
#include "kernels/flowers/problem/gpu/database.cuh"
#include "kernels/flowers/problem/gpu/slot.cuh"

typedef struct {
    GpuDatabase *database;
    Slot slots[MAX_BATCH]; // opened as they are needed
} Instance;

static void *index_create_in_parts(const PhotoFeatures *photos, int count, PhotosCopied copied,
                                   Cancel *cancel, Error *error) {
    return gpu_database_create(photos, count, copied, cancel, error);
}

static void *index_create(const PhotoFeatures *photos, int count, Error *error) {
    return gpu_database_create(photos, count, NULL, NULL, error);
}

static void index_destroy(void *index) {
    gpu_database_destroy((GpuDatabase *)index);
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
        instance->database = (GpuDatabase *)index;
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

// A slot's buffers fit the number of photos that it matches.
static bool open_slots(Instance *instance, const Batch *batch, Error *error) {
    const GpuIndex *index = &instance->database->index;
    bool searches = flower_rung_searches(batch->rung, index->all_photos);
    int photo_count = searches ? batch->rung->candidates : index->all_photos;
    for (Slot *slot = instance->slots; slot < instance->slots + batch->count; slot++) {
        if (slot->photo_count == photo_count)
            continue;
        slot_close(slot);
        const InvertedFile *files =
            searches ? gpu_database_files(instance->database, batch->cancel, error) : NULL;
        if ((searches && !files) || !slot_open(slot, index, photo_count, files, error))
            return false;
    }
    return true;
}

// All are started before any is waited for, so that one's upload overlaps another's kernels.
static bool run_batch(Instance *instance, const Batch *batch, Error *error) {
    Slot *slots = instance->slots;
    if (!open_slots(instance, batch, error))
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
    return cuda_ok(wait_for(slot), "waiting for a copy of the picture", error);
}

const FlowerBackend *flower_gpu_backend(void) {
    static const FlowerBackend backend = {index_create,     index_destroy,         instance_create,
                                          instance_destroy, classify_batch,        inspect,
                                          keep_picture,     index_create_in_parts, gpu_database_fits};
    return &backend;
}
