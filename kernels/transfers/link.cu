// The link's speed at each size, and the price of pinning.
#include <stdlib.h>
#include <string.h>

#include "base/host.h"
#include "kernels/device/resources.cuh"
#include "kernels/transfers/transfers.h"

typedef struct {
    Resources resources;
    Route route;
    uint4 *host, *device;
} Link;

__global__ void copy_words(const uint4 *__restrict__ from, uint4 *__restrict__ to, size_t count) {
    if (thread_index() < count)
        to[thread_index()] = from[thread_index()];
}

static bool prepare(Link *link, size_t bytes, Error *error) {
    OwnedKind host = link->route == ROUTE_PAGEABLE ? OWNED_PAGEABLE : OWNED_PINNED;
    if (!resources_own(&link->resources, host, (void **)&link->host, bytes, error) ||
        !resources_own(&link->resources, OWNED_DEVICE, (void **)&link->device, bytes, error))
        return false;
    for (uint32_t i = 0; i < bytes / sizeof(uint32_t); i++)
        ((uint32_t *)link->host)[i] = hash32(i);
    return true;
}

static void *open_link(Route route, size_t bytes, Error *error) {
    Link *link = (Link *)resources_open(sizeof *link, (double)bytes, (double)bytes, error);
    if (link)
        link->route = route;
    return resources_if_ready(link, link && prepare(link, bytes, error));
}

// On the host's clock, since the call's own cost is what makes small copies slow.
static bool move(void *resources, bool up, size_t bytes, double *ms, Error *error) {
    Link *link = (Link *)resources;
    uint4 *from = up ? link->host : link->device, *to = up ? link->device : link->host;
    size_t count = bytes / sizeof(uint4);
    double start = host_now_ms();
    if (link->route == ROUTE_MAPPED)
        copy_words<<<blocks_for(count, 256), 256, 0, link->resources.stream>>>(from, to, count);
    else
        CUDA_TRY(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, link->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(link->resources.stream));
    *ms = host_now_ms() - start;
    CUDA_TRY(cudaGetLastError());
    return true;
}

static bool pin_and_unpin(void *memory, size_t bytes, double *ms, Error *error) {
    double start = host_now_ms();
    CUDA_TRY(cudaHostRegister(memory, bytes, cudaHostRegisterDefault));
    CUDA_TRY(cudaHostUnregister(memory));
    *ms = host_now_ms() - start;
    return true;
}

static bool time_pinning(size_t bytes, double *ms, Error *error) {
    Resources *resources = (Resources *)resources_open(sizeof *resources, 0, (double)bytes, error);
    void *memory = NULL;
    bool timed = resources && resources_own(resources, OWNED_PAGEABLE, &memory, bytes, error) &&
                 pin_and_unpin(memset(memory, 1, bytes), bytes, ms, error);
    resources_close(resources);
    return timed;
}

const LinkKernels link_kernels = {open_link, move, time_pinning};
