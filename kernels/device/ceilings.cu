// The copies that set this machine's limits.
#include <string.h>

#include "kernels/device/rig.cuh"
#include "kernels/host/host.h"

enum { LINK_BYTES = 64 << 20, MOST_COPY_BYTES = 1 << 30 };

typedef struct {
    Rig rig;
    size_t copy_bytes;
    uint32_t *from, *to, *host_up, *host_down;
    cudaStream_t down_stream;
} Copies;

__global__ void scramble(uint32_t *words, size_t count) {
    if (thread_index() < count)
        words[thread_index()] = hash32((uint32_t)thread_index());
}

static bool prepare(Copies *c, Fault *fault) {
    size_t free_bytes, total;
    CUDA_TRY(cudaMemGetInfo(&free_bytes, &total));
    for (c->copy_bytes = MOST_COPY_BYTES; c->copy_bytes > LINK_BYTES && c->copy_bytes > free_bytes / 8;)
        c->copy_bytes /= 2;
    size_t words = c->copy_bytes / 4;
    if (!rig_allocate(&c->rig, OWNED_DEVICE, &c->from, words, fault) ||
        !rig_allocate(&c->rig, OWNED_DEVICE, &c->to, words, fault) ||
        !rig_allocate(&c->rig, OWNED_PINNED, &c->host_up, LINK_BYTES / 4, fault) ||
        !rig_allocate(&c->rig, OWNED_PINNED, &c->host_down, LINK_BYTES / 4, fault) ||
        !rig_own(&c->rig, OWNED_STREAM, (void **)&c->down_stream, 0, fault))
        return false;
    scramble<<<blocks_for(words, 256), 256, 0, c->rig.stream>>>(c->from, words);
    CUDA_TRY(cudaMemcpyAsync(c->host_up, c->from, LINK_BYTES, cudaMemcpyDeviceToHost, c->rig.stream));
    CUDA_TRY(cudaStreamSynchronize(c->rig.stream));
    return true;
}

static void *open_copies(Fault *fault) {
    Copies *c = (Copies *)rig_open(sizeof *c, 2.0 * LINK_BYTES, 2.0 * LINK_BYTES, fault);
    return rig_if_ready(c, c && prepare(c, fault));
}

static bool run(void *rig, Ceiling ceiling, double *ms, double *bytes, Fault *fault) {
    Copies *c = (Copies *)rig;
    if (ceiling == CEILING_COPY) {
        *bytes = 2.0 * (double)c->copy_bytes;
        if (!stopwatch_start(&c->rig, fault))
            return false;
        CUDA_TRY(cudaMemcpyAsync(c->to, c->from, c->copy_bytes, cudaMemcpyDeviceToDevice, c->rig.stream));
        return stopwatch_stop(&c->rig, ms, fault);
    }
    double start = host_now_ms();
    if (ceiling != CEILING_DOWN)
        CUDA_TRY(cudaMemcpyAsync(c->to, c->host_up, LINK_BYTES, cudaMemcpyHostToDevice, c->rig.stream));
    if (ceiling != CEILING_UP)
        CUDA_TRY(cudaMemcpyAsync(c->host_down, c->from, LINK_BYTES, cudaMemcpyDeviceToHost, c->down_stream));
    CUDA_TRY(cudaStreamSynchronize(c->rig.stream));
    CUDA_TRY(cudaStreamSynchronize(c->down_stream));
    *ms = host_now_ms() - start;
    *bytes = (ceiling == CEILING_BOTH ? 2.0 : 1.0) * LINK_BYTES;
    return true;
}

const CeilingKernels ceiling_kernels = {open_copies, run};
