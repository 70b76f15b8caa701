// What every rig is made of. A subject's struct starts with a Rig, which owns all that it allocates.
#pragma once

#include "kernels/device/check.cuh"
#include "kernels/device/rig.h"

typedef enum { OWNED_DEVICE, OWNED_PINNED, OWNED_PAGEABLE, OWNED_STREAM, OWNED_EVENT } OwnedKind;

enum { MAX_OWNED = 48 };

typedef struct {
    struct {
        OwnedKind kind;
        void *handle;
    } owned[MAX_OWNED];
    int owned_count;
    cudaStream_t stream;
    cudaEvent_t start, stop;
    uint4 *l2_filler;
    size_t l2_filler_count;
    int multiprocessors, resident_threads;
    void (*on_close)(void *rig); // optional, for what it holds besides
} Rig;

// Refuses, before it allocates anything, where either memory has too little room for what is to come.
void *rig_open(size_t struct_size, double device_bytes, double host_bytes, Fault *fault);

bool device_has_room(double bytes, Fault *fault);

// Closes the rig and gives NULL unless it is `ready`.
void *rig_if_ready(void *rig, bool ready);

bool rig_own(Rig *rig, OwnedKind kind, void **handle, size_t bytes, Fault *fault);

template <typename T> bool rig_allocate(Rig *rig, OwnedKind kind, T **memory, size_t count, Fault *fault) {
    return rig_own(rig, kind, (void **)memory, count * sizeof(T), fault);
}

// Times what is queued on rig->stream in between, on the GPU's clock. Starting first pushes everything out
// of L2, so that no figure is the cache's; and that keeps the GPU busy while the timed work is queued.
bool stopwatch_start(Rig *rig, Fault *fault);
bool stopwatch_stop(Rig *rig, double *ms, Fault *fault);

static inline unsigned blocks_for(size_t items, size_t per_block) {
    return (unsigned)((items + per_block - 1) / per_block);
}

__device__ __forceinline__ size_t thread_index() {
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}
