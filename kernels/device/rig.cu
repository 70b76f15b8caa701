#include <stdlib.h>

#include "kernels/device/rig.cuh"
#include "kernels/host/host.h"

enum { PAGE = 4096, DEVICE_RESERVE = 256 << 20 };

// The marks are for the transfers lesson's code pane.
static bool create(OwnedKind kind, void **handle, size_t bytes, Fault *fault) {
    if (kind == OWNED_DEVICE) {
        CUDA_TRY(cudaMalloc(handle, bytes));
    } else if (kind == OWNED_PINNED) {
        // [transfers/pinned transfers/mapped]
        CUDA_TRY(cudaHostAlloc(handle, bytes, cudaHostAllocMapped | cudaHostAllocPortable));
        // [/transfers/pinned transfers/mapped]
    } else if (kind == OWNED_STREAM) {
        CUDA_TRY(cudaStreamCreateWithFlags((cudaStream_t *)handle, cudaStreamNonBlocking));
    } else if (kind == OWNED_EVENT) {
        CUDA_TRY(cudaEventCreate((cudaEvent_t *)handle));
    } else {
        // [transfers/pageable]
        *handle = aligned_alloc(PAGE, (bytes + PAGE - 1) / PAGE * PAGE);
        // [/transfers/pageable]
        return *handle || fail(fault, "out of host memory");
    }
    return true;
}

static void release(OwnedKind kind, void *handle) {
    if (kind == OWNED_DEVICE)
        CUDA_RELEASE(cudaFree(handle));
    else if (kind == OWNED_PINNED)
        CUDA_RELEASE(cudaFreeHost(handle));
    else if (kind == OWNED_STREAM)
        CUDA_RELEASE(cudaStreamDestroy((cudaStream_t)handle));
    else if (kind == OWNED_EVENT)
        CUDA_RELEASE(cudaEventDestroy((cudaEvent_t)handle));
    else
        free(handle);
}

bool rig_own(Rig *rig, OwnedKind kind, void **handle, size_t bytes, Fault *fault) {
    if (rig->owned_count == MAX_OWNED)
        return fail(fault, "a rig cannot own more than %d things", MAX_OWNED);
    if (!create(kind, handle, bytes, fault))
        return false;
    rig->owned[rig->owned_count++] = {kind, *handle};
    return true;
}

void rig_close(void *handle) {
    Rig *rig = (Rig *)handle;
    if (rig && rig->on_close)
        rig->on_close(rig);
    for (int i = rig ? rig->owned_count - 1 : -1; i >= 0; i--)
        release(rig->owned[i].kind, rig->owned[i].handle);
    free(rig);
}

void *rig_if_ready(void *rig, bool ready) {
    if (!ready)
        rig_close(rig);
    return ready ? rig : NULL;
}

bool device_has_room(double bytes, Fault *fault) {
    size_t free_bytes, total;
    CUDA_TRY(cudaMemGetInfo(&free_bytes, &total));
    return bytes + DEVICE_RESERVE <= (double)free_bytes ||
           refuse(fault, "this size needs %.1f GiB on the GPU, which has %.1f GiB free",
                  (bytes + DEVICE_RESERVE) / 0x1p30, (double)free_bytes / 0x1p30);
}

static bool equip(Rig *rig, Fault *fault) {
    int device, l2_bytes;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, device));
    CUDA_TRY(cudaDeviceGetAttribute(&rig->multiprocessors, cudaDevAttrMultiProcessorCount, device));
    CUDA_TRY(cudaDeviceGetAttribute(&rig->resident_threads, cudaDevAttrMaxThreadsPerMultiProcessor, device));
    rig->resident_threads *= rig->multiprocessors;
    rig->l2_filler_count = 3 * (size_t)l2_bytes / sizeof(uint4) + 1;
    return rig_own(rig, OWNED_STREAM, (void **)&rig->stream, 0, fault) &&
           rig_own(rig, OWNED_EVENT, (void **)&rig->start, 0, fault) &&
           rig_own(rig, OWNED_EVENT, (void **)&rig->stop, 0, fault);
}

void *rig_open(size_t struct_size, double device_bytes, double host_bytes, Fault *fault) {
    if (!device_enter(fault) || !device_has_room(device_bytes, fault) || !host_has_room(host_bytes, fault))
        return NULL;
    Rig *rig = (Rig *)calloc(1, struct_size);
    if (rig)
        return rig_if_ready(rig, equip(rig, fault));
    fail(fault, "out of host memory");
    return NULL;
}

// It reads, since a flush by writing leaves dirty lines that the timed kernel would pay to evict.
__global__ void fill_l2(uint4 *filler, size_t count) {
    size_t i = thread_index();
    if (i < count && filler[i].x + filler[i].y + filler[i].z + filler[i].w != 0)
        filler[i].x = 0;
}

bool stopwatch_start(Rig *rig, Fault *fault) {
    size_t count = rig->l2_filler_count;
    if (!rig->l2_filler) {
        if (!rig_allocate(rig, OWNED_DEVICE, &rig->l2_filler, count, fault))
            return false;
        CUDA_TRY(cudaMemsetAsync(rig->l2_filler, 0, count * sizeof(uint4), rig->stream));
    }
    fill_l2<<<blocks_for(count, 256), 256, 0, rig->stream>>>(rig->l2_filler, count);
    CUDA_TRY(cudaEventRecord(rig->start, rig->stream));
    return true;
}

bool stopwatch_stop(Rig *rig, double *ms, Fault *fault) {
    CUDA_TRY(cudaEventRecord(rig->stop, rig->stream));
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaEventSynchronize(rig->stop));
    float elapsed;
    CUDA_TRY(cudaEventElapsedTime(&elapsed, rig->start, rig->stop));
    *ms = elapsed;
    return true;
}
