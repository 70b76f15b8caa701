// The copies that set this machine's limits.
#include <string.h>

#include "base/host.h"
#include "kernels/device/resources.cuh"

enum { LINK_BYTES = 64 << 20, MOST_COPY_BYTES = 1 << 30 };

typedef struct {
    Resources resources;
    size_t copy_bytes;
    uint32_t *from, *to, *host_up, *host_down;
    cudaStream_t down_stream;
} Copies;

__global__ void scramble(uint32_t *words, size_t count) {
    if (thread_index() < count)
        words[thread_index()] = hash32((uint32_t)thread_index());
}

static bool prepare(Copies *c, Error *error) {
    size_t free_bytes, total;
    CUDA_TRY(cudaMemGetInfo(&free_bytes, &total));
    for (c->copy_bytes = MOST_COPY_BYTES; c->copy_bytes > LINK_BYTES && c->copy_bytes > free_bytes / 8;)
        c->copy_bytes /= 2;
    size_t words = c->copy_bytes / 4;
    if (!resources_allocate(&c->resources, OWNED_DEVICE, &c->from, words, error) ||
        !resources_allocate(&c->resources, OWNED_DEVICE, &c->to, words, error) ||
        !resources_allocate(&c->resources, OWNED_PINNED, &c->host_up, LINK_BYTES / 4, error) ||
        !resources_allocate(&c->resources, OWNED_PINNED, &c->host_down, LINK_BYTES / 4, error) ||
        !resources_own(&c->resources, OWNED_STREAM, (void **)&c->down_stream, 0, error))
        return false;
    scramble<<<blocks_for(words, 256), 256, 0, c->resources.stream>>>(c->from, words);
    CUDA_TRY(cudaMemcpyAsync(c->host_up, c->from, LINK_BYTES, cudaMemcpyDeviceToHost, c->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(c->resources.stream));
    return true;
}

static void *open_copies(Error *error) {
    Copies *c = (Copies *)resources_open(sizeof *c, 2.0 * LINK_BYTES, 2.0 * LINK_BYTES, error);
    return resources_if_ready(c, c && prepare(c, error));
}

static bool run(void *resources, Ceiling ceiling, double *ms, double *bytes, Error *error) {
    Copies *c = (Copies *)resources;
    if (ceiling == CEILING_COPY) {
        *bytes = 2.0 * (double)c->copy_bytes;
        if (!stopwatch_start(&c->resources, error))
            return false;
        CUDA_TRY(
            cudaMemcpyAsync(c->to, c->from, c->copy_bytes, cudaMemcpyDeviceToDevice, c->resources.stream));
        return stopwatch_stop(&c->resources, ms, error);
    }
    double start = host_now_ms();
    if (ceiling != CEILING_DOWN)
        CUDA_TRY(cudaMemcpyAsync(c->to, c->host_up, LINK_BYTES, cudaMemcpyHostToDevice, c->resources.stream));
    if (ceiling != CEILING_UP)
        CUDA_TRY(cudaMemcpyAsync(c->host_down, c->from, LINK_BYTES, cudaMemcpyDeviceToHost, c->down_stream));
    CUDA_TRY(cudaStreamSynchronize(c->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(c->down_stream));
    *ms = host_now_ms() - start;
    *bytes = (ceiling == CEILING_BOTH ? 2.0 : 1.0) * LINK_BYTES;
    return true;
}

const CeilingKernels ceiling_kernels = {open_copies, run};
