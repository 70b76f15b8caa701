#include <stdlib.h>

#include "base/host.h"
#include "kernels/device/resources.cuh"

enum { PAGE = 4096, DEVICE_RESERVE = 256 << 20 };

static bool create(OwnedKind kind, void **handle, size_t bytes, Error *error) {
    if (kind == OWNED_DEVICE) {
        CUDA_TRY(cudaMalloc(handle, bytes));
    } else if (kind == OWNED_PINNED) {
        CUDA_TRY(cudaHostAlloc(handle, bytes, cudaHostAllocMapped | cudaHostAllocPortable));
    } else if (kind == OWNED_STREAM) {
        CUDA_TRY(cudaStreamCreateWithFlags((cudaStream_t *)handle, cudaStreamNonBlocking));
    } else if (kind == OWNED_EVENT) {
        CUDA_TRY(cudaEventCreate((cudaEvent_t *)handle));
    } else {
        *handle = aligned_alloc(PAGE, (bytes + PAGE - 1) / PAGE * PAGE);
        return *handle || fail(error, "out of host memory");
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

bool resources_own(Resources *resources, OwnedKind kind, void **handle, size_t bytes, Error *error) {
    if (resources->owned_count == MAX_OWNED)
        return fail(error, "a lesson cannot hold more than %d buffers, streams and events", MAX_OWNED);
    if (!create(kind, handle, bytes, error))
        return false;
    resources->owned[resources->owned_count++] = {kind, *handle};
    return true;
}

void resources_close(void *handle) {
    Resources *resources = (Resources *)handle;
    if (resources && resources->on_close)
        resources->on_close(resources);
    for (int i = resources ? resources->owned_count - 1 : -1; i >= 0; i--)
        release(resources->owned[i].kind, resources->owned[i].handle);
    free(resources);
}

void *resources_if_ready(void *resources, bool ready) {
    if (!ready)
        resources_close(resources);
    return ready ? resources : NULL;
}

bool device_has_room(double bytes, Error *error) {
    size_t free_bytes, total;
    CUDA_TRY(cudaMemGetInfo(&free_bytes, &total));
    return bytes + DEVICE_RESERVE <= (double)free_bytes ||
           refuse(error, "this size needs %.1f GiB on the GPU, which has %.1f GiB free",
                  (bytes + DEVICE_RESERVE) / 0x1p30, (double)free_bytes / 0x1p30);
}

static bool equip(Resources *resources, Error *error) {
    int device, l2_bytes;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, device));
    CUDA_TRY(cudaDeviceGetAttribute(&resources->multiprocessors, cudaDevAttrMultiProcessorCount, device));
    CUDA_TRY(
        cudaDeviceGetAttribute(&resources->resident_threads, cudaDevAttrMaxThreadsPerMultiProcessor, device));
    resources->resident_threads *= resources->multiprocessors;
    for (cudaEvent_t &mark : resources->marks)
        if (!resources_own(resources, OWNED_EVENT, (void **)&mark, 0, error))
            return false;
    resources->l2_filler_count = 3 * (size_t)l2_bytes / sizeof(uint4) + 1;
    return resources_own(resources, OWNED_STREAM, (void **)&resources->stream, 0, error) &&
           resources_own(resources, OWNED_EVENT, (void **)&resources->start, 0, error) &&
           resources_own(resources, OWNED_EVENT, (void **)&resources->stop, 0, error);
}

void *resources_open(size_t struct_size, double device_bytes, double host_bytes, Error *error) {
    if (!device_enter(error) || !device_has_room(device_bytes, error) || !host_has_room(host_bytes, error))
        return NULL;
    Resources *resources = (Resources *)calloc(1, struct_size);
    if (resources)
        return resources_if_ready(resources, equip(resources, error));
    fail(error, "out of host memory");
    return NULL;
}

// It reads, since a flush by writing leaves dirty lines that the timed kernel would pay to evict.
__global__ void fill_l2(uint4 *filler, size_t count) {
    size_t i = thread_index();
    if (i < count && filler[i].x + filler[i].y + filler[i].z + filler[i].w != 0)
        filler[i].x = 0;
}

bool stopwatch_start(Resources *resources, Error *error) {
    size_t count = resources->l2_filler_count;
    if (!resources->l2_filler) {
        if (!resources_allocate(resources, OWNED_DEVICE, &resources->l2_filler, count, error))
            return false;
        CUDA_TRY(cudaMemsetAsync(resources->l2_filler, 0, count * sizeof(uint4), resources->stream));
    }
    fill_l2<<<blocks_for(count, 256), 256, 0, resources->stream>>>(resources->l2_filler, count);
    CUDA_TRY(cudaEventRecord(resources->start, resources->stream));
    return true;
}

bool stopwatch_stop(Resources *resources, double *ms, Error *error) {
    CUDA_TRY(cudaEventRecord(resources->stop, resources->stream));
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaEventSynchronize(resources->stop));
    float elapsed;
    CUDA_TRY(cudaEventElapsedTime(&elapsed, resources->start, resources->stop));
    *ms = elapsed;
    return true;
}
