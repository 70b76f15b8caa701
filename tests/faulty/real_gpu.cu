// Failures of a real GPU.
#include <cuda_runtime.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/faulty/faults.h"

void *gpu_hog(void) {
    size_t free_bytes, total;
    void *hog = NULL;
    bool taken = cudaMemGetInfo(&free_bytes, &total) == cudaSuccess &&
                 cudaMalloc(&hog, free_bytes - (300 << 20)) == cudaSuccess;
    return taken ? hog : NULL;
}

void gpu_unhog(void *hog) {
    if (cudaFree(hog) != cudaSuccess)
        abort();
}

double gpu_used_bytes(void) {
    size_t free_bytes, total;
    return cudaMemGetInfo(&free_bytes, &total) == cudaSuccess ? (double)(total - free_bytes) : NAN;
}

double gpu_free_bytes(void) {
    size_t free_bytes, total;
    return cudaMemGetInfo(&free_bytes, &total) == cudaSuccess ? (double)free_bytes : NAN;
}

// A lost context answers every call with the error that ruined it. Here that starts when the file that
// PETALSCOPE_LOSE_GPU names appears. A real fault would do, but it can stall a GPU that runs OpenGL, for
// others too.
static cudaError_t unless_lost(cudaError_t status) {
    static const char *const trigger = getenv("PETALSCOPE_LOSE_GPU");
    return trigger && access(trigger, F_OK) == 0 ? cudaErrorIllegalAddress : status;
}

C_API_BEGIN

WRAP(cudaError_t, cudaGetLastError, (void)) {
    static const bool mismatched = fault_is("no-kernel-image");
    cudaError_t status = unless_lost(__real_cudaGetLastError());
    return mismatched ? cudaErrorNoKernelImageForDevice : status;
}

WRAP(cudaError_t, cudaStreamSynchronize, (cudaStream_t stream)) {
    return unless_lost(__real_cudaStreamSynchronize(stream));
}

WRAP(cudaError_t, cudaEventSynchronize, (cudaEvent_t event)) {
    return unless_lost(__real_cudaEventSynchronize(event));
}

WRAP(cudaError_t, cudaFree, (void *memory)) {
    return unless_lost(__real_cudaFree(memory));
}

C_API_END
