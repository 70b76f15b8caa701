// The link's speed at each size, and the price of pinning.
#include <stdlib.h>
#include <string.h>

#include "kernels/device/rig.cuh"
#include "kernels/host/host.h"
#include "kernels/transfers/transfers.h"

typedef struct {
    Rig rig;
    Route route;
    uint4 *host, *device;
} Link;

__global__ void copy_words(const uint4 *__restrict__ from, uint4 *__restrict__ to, size_t count) {
    if (thread_index() < count)
        to[thread_index()] = from[thread_index()];
}

static bool prepare(Link *link, size_t bytes, Fault *fault) {
    OwnedKind host = link->route == ROUTE_PAGEABLE ? OWNED_PAGEABLE : OWNED_PINNED;
    if (!rig_own(&link->rig, host, (void **)&link->host, bytes, fault) ||
        !rig_own(&link->rig, OWNED_DEVICE, (void **)&link->device, bytes, fault))
        return false;
    for (uint32_t i = 0; i < bytes / sizeof(uint32_t); i++)
        ((uint32_t *)link->host)[i] = hash32(i);
    return true;
}

static void *open_link(Route route, size_t bytes, Fault *fault) {
    Link *link = (Link *)rig_open(sizeof *link, (double)bytes, (double)bytes, fault);
    if (link)
        link->route = route;
    return rig_if_ready(link, link && prepare(link, bytes, fault));
}

// On the host's clock, since the call's own cost is what makes small copies slow.
static bool move(void *rig, bool up, size_t bytes, double *ms, Fault *fault) {
    Link *link = (Link *)rig;
    uint4 *from = up ? link->host : link->device, *to = up ? link->device : link->host;
    size_t count = bytes / sizeof(uint4);
    double start = host_now_ms();
    if (link->route == ROUTE_MAPPED)
        copy_words<<<blocks_for(count, 256), 256, 0, link->rig.stream>>>(from, to, count);
    else
        CUDA_TRY(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, link->rig.stream));
    CUDA_TRY(cudaStreamSynchronize(link->rig.stream));
    *ms = host_now_ms() - start;
    CUDA_TRY(cudaGetLastError());
    return true;
}

static bool pin_and_unpin(void *memory, size_t bytes, double *ms, Fault *fault) {
    double start = host_now_ms();
    CUDA_TRY(cudaHostRegister(memory, bytes, cudaHostRegisterDefault));
    CUDA_TRY(cudaHostUnregister(memory));
    *ms = host_now_ms() - start;
    return true;
}

static bool time_pinning(size_t bytes, double *ms, Fault *fault) {
    Rig *rig = (Rig *)rig_open(sizeof *rig, 0, (double)bytes, fault);
    void *memory = NULL;
    bool timed = rig && rig_own(rig, OWNED_PAGEABLE, &memory, bytes, fault) &&
                 pin_and_unpin(memset(memory, 1, bytes), bytes, ms, fault);
    rig_close(rig);
    return timed;
}

const LinkKernels link_kernels = {open_link, move, time_pinning};
