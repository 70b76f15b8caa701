// What a problem keeps for its rungs that use tensor cores.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/tensor_cores/host.cuh"

typedef struct {
    bool has_wgmma;
    unsigned *gave_up; // set by a thread that has waited too long at a barrier
} TensorCoreSupport;

static inline bool tensor_cores_prepare(Resources *resources, TensorCoreSupport *support, Error *error) {
    if (!find_wgmma(&support->has_wgmma, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &support->gave_up, 1, error))
        return false;
    CUDA_TRY(cudaMemsetAsync(support->gave_up, 0, sizeof(unsigned), resources->stream));
    return true;
}

// The flag is cleared only here, so it also tells of the timed runs before the last.
static inline bool no_wait_expired(Resources *resources, const TensorCoreSupport *support, Error *error) {
    unsigned gave_up;
    if (!resources_download(resources, &gave_up, support->gave_up, 1, error))
        return false;
    CUDA_TRY(cudaMemsetAsync(support->gave_up, 0, sizeof gave_up, resources->stream));
    return !gave_up || fail(error, "a thread gave up waiting at a barrier, after a second");
}

static inline const char *tensor_instruction(const TensorCoreSupport *support) {
    return support->has_wgmma ? "wgmma" : "mma.sync";
}
