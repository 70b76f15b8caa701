// What every lesson holds on the GPU. A subject's struct starts with Resources, which owns all that it
// allocates.
#pragma once

#include "kernels/device/check.cuh"
#include "kernels/device/resources.h"

typedef enum { OWNED_DEVICE, OWNED_PINNED, OWNED_PAGEABLE, OWNED_STREAM, OWNED_EVENT } OwnedKind;

enum { MAX_OWNED = 64, PHASE_MARKS = 8 };

typedef struct {
    struct {
        OwnedKind kind;
        void *handle;
    } owned[MAX_OWNED];
    int owned_count;
    cudaStream_t stream;
    cudaEvent_t start, stop, marks[PHASE_MARKS];
    uint4 *l2_filler;
    size_t l2_filler_count;
    int multiprocessors, resident_threads;
    void (*on_close)(void *resources); // optional, for what it holds besides
} Resources;

// Refuses, before it allocates anything, where either memory has too little room for what is to come.
void *resources_open(size_t struct_size, double device_bytes, double host_bytes, Error *error);

bool device_has_room(double bytes, Error *error);

// Closes the buffers and gives NULL unless it is `ready`.
void *resources_if_ready(void *resources, bool ready);

bool resources_own(Resources *resources, OwnedKind kind, void **handle, size_t bytes, Error *error);

template <typename T>
bool resources_allocate(Resources *resources, OwnedKind kind, T **memory, size_t count, Error *error) {
    return resources_own(resources, kind, (void **)memory, count * sizeof(T), error);
}

// Waits for the stream, reports any kernel that could not be launched, and copies to the host.
template <typename T>
bool resources_download(Resources *resources, T *host, const T *device, size_t count, Error *error) {
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaMemcpyAsync(host, device, count * sizeof(T), cudaMemcpyDeviceToHost, resources->stream));
    CUDA_TRY(cudaStreamSynchronize(resources->stream));
    return true;
}

// Times what is queued on resources->stream in between, on the GPU's clock. Starting first pushes everything
// out of L2, so that no figure is the cache's; and that keeps the GPU busy while the timed work is queued.
bool stopwatch_start(Resources *resources, Error *error);
bool stopwatch_stop(Resources *resources, double *ms, Error *error);

static inline unsigned blocks_for(size_t items, size_t per_block) {
    return (unsigned)((items + per_block - 1) / per_block);
}

__device__ __forceinline__ size_t thread_index() {
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}
