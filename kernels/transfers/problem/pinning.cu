// The price of pinning, on top of an ordinary allocation. It leaves no result to check.
#include <string.h>

#include "kernels/device/resources.cuh"
#include "kernels/transfers/problem/round_trip.h"

typedef struct {
    Resources resources;
    size_t bytes;
    void *memory;
} PinningBuffers;

static void *open_buffers(const Run *run, Error *error) {
    size_t bytes = 2 * trip_size(run) * sizeof(float);
    PinningBuffers *buffers = (PinningBuffers *)resources_open(sizeof *buffers, 0, (double)bytes, error);
    if (!buffers)
        return NULL;
    buffers->bytes = bytes;
    return resources_if_ready(
        buffers, resources_own(&buffers->resources, OWNED_PAGEABLE, &buffers->memory, bytes, error));
}

// Pages that have never been touched would first have to be made, which any allocation pays for.
static bool touch_pages(void *context, const Run *, Error *) {
    PinningBuffers *buffers = (PinningBuffers *)context;
    memset(buffers->memory, 1, buffers->bytes);
    return true;
}

static bool pin_and_unpin(void *context, const Run *, Error *error) {
    PinningBuffers *buffers = (PinningBuffers *)context;
    CUDA_TRY(cudaHostRegister(buffers->memory, buffers->bytes, cudaHostRegisterDefault));
    CUDA_TRY(cudaHostUnregister(buffers->memory));
    return true;
}

const Problem pinning_both_arrays = {.timing = TIMED_END_TO_END,
                                     .name = "pinning",
                                     .buffer_knobs = 1 << TRANSFERS_N,
                                     .open = open_buffers,
                                     .close = resources_close,
                                     .reset = touch_pages,
                                     .run = pin_and_unpin};
