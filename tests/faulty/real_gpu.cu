// Failures of a real GPU.
#include <cuda_runtime.h>
#include <pthread.h>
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

__global__ void write_to(int *nowhere) {
    *nowhere = 1;
}

// An illegal address ruins this process's context, as a watchdog's kill does, and touches no other.
static void *ruin_context(void *trigger) {
    while (access((const char *)trigger, F_OK) != 0)
        usleep(20000);
    write_to<<<1, 1>>>(NULL);
    return NULL;
}

// The context is lost when the file that PETALSCOPE_LOSE_GPU names appears.
__attribute__((constructor)) static void await_trigger(void) {
    pthread_t thread;
    char *trigger = getenv("PETALSCOPE_LOSE_GPU");
    if (trigger && pthread_create(&thread, NULL, ruin_context, trigger) != 0)
        abort();
}

C_API_BEGIN

WRAP(cudaError_t, cudaGetLastError, (void)) {
    static const bool mismatched = fault_is("no-kernel-image");
    cudaError_t status = __real_cudaGetLastError();
    return mismatched ? cudaErrorNoKernelImageForDevice : status;
}

C_API_END
