// The GPU that the runner claims to be, and the words for its errors. It is small, so that code which sizes
// its work by the GPU does little.
#include <algorithm>

#include "kernels/cpu_runner/problems.h"

using namespace cpu_runner;

static cudaDeviceProp describe_gpu() {
    cudaDeviceProp gpu = {"CPU runner"};
    size_t free_bytes;
    cudaMemGetInfo(&free_bytes, &gpu.totalGlobalMem);
    gpu.totalConstMem = 64 << 10;
    gpu.sharedMemPerBlock = 48 << 10;
    gpu.sharedMemPerBlockOptin = gpu.sharedMemPerMultiprocessor = MAX_SHARED_BYTES;
    gpu.major = 7;
    gpu.minor = 5;
    gpu.multiProcessorCount = 2;
    gpu.warpSize = WARP;
    gpu.l2CacheSize = 4 << 10;
    gpu.regsPerBlock = gpu.regsPerMultiprocessor = 64 << 10;
    gpu.maxThreadsPerBlock = gpu.maxThreadsPerMultiProcessor = MAX_THREADS;
    gpu.maxBlocksPerMultiProcessor = 16;
    gpu.maxThreadsDim[0] = gpu.maxThreadsDim[1] = MAX_THREADS;
    gpu.maxThreadsDim[2] = 64;
    gpu.maxGridSize[0] = INT32_MAX;
    gpu.maxGridSize[1] = gpu.maxGridSize[2] = 65535;
    gpu.managedMemory = gpu.concurrentManagedAccess = gpu.canMapHostMemory = 1;
    return gpu;
}

static int attribute_of(const cudaDeviceProp &gpu, cudaDeviceAttr attribute) {
    switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock:
        return gpu.maxThreadsPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlock:
        return (int)gpu.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
        return (int)gpu.sharedMemPerBlockOptin;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
        return (int)gpu.sharedMemPerMultiprocessor;
    case cudaDevAttrMaxRegistersPerMultiprocessor:
        return gpu.regsPerMultiprocessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor:
        return gpu.maxBlocksPerMultiProcessor;
    case cudaDevAttrMaxThreadsPerMultiProcessor:
        return gpu.maxThreadsPerMultiProcessor;
    case cudaDevAttrMultiProcessorCount:
        return gpu.multiProcessorCount;
    case cudaDevAttrWarpSize:
        return gpu.warpSize;
    case cudaDevAttrL2CacheSize:
        return gpu.l2CacheSize;
    case cudaDevAttrMaxTexture1DLinearWidth:
        return 1 << 28;
    case cudaDevAttrComputeCapabilityMajor:
        return gpu.major;
    case cudaDevAttrComputeCapabilityMinor:
        return gpu.minor;
    case cudaDevAttrConcurrentManagedAccess:
        return gpu.concurrentManagedAccess;
    }
    return 0;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return device == 0 ? cudaSuccess : set_error(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceReset() {
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) {
    return cudaRuntimeGetVersion(version);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
    *properties = describe_gpu();
    return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
    *value = attribute_of(describe_gpu(), attribute);
    return cudaSetDevice(device);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int, int) {
    *can = 0;
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int, unsigned) {
    return set_error(cudaErrorInvalidDevice);
}

// Only nvcc knows what a kernel takes of a multiprocessor, so those figures are 0.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *) {
    *attributes = {};
    attributes->maxThreadsPerBlock = MAX_THREADS;
    attributes->ptxVersion = 75; // as scripts/compile-for-cpu says
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *, cudaFuncAttribute, int) {
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *, int threads,
                                                          size_t shared_bytes) {
    if (threads <= 0)
        return set_error(cudaErrorInvalidValue);
    cudaDeviceProp gpu = describe_gpu();
    int by_threads = gpu.maxThreadsPerMultiProcessor / WARP / ceil_div(threads, WARP);
    int by_shared = (int)(gpu.sharedMemPerMultiprocessor / std::max<size_t>(shared_bytes, 1));
    *blocks = std::min({by_threads, by_shared, gpu.maxBlocksPerMultiProcessor});
    return cudaSuccess;
}

struct ErrorWords {
    cudaError_t error;
    const char *name, *meaning;
};

#define WORDS(error, meaning) \
    { error, #error, meaning }

static ErrorWords words_for(cudaError_t error) {
    static const ErrorWords known[] = {
        WORDS(cudaSuccess, "no error"),
        WORDS(cudaErrorInvalidValue, "an argument is not valid"),
        WORDS(cudaErrorMemoryAllocation, "out of memory"),
        WORDS(cudaErrorInvalidConfiguration, "no GPU takes a launch of that shape"),
        WORDS(cudaErrorInvalidDeviceFunction, "what was launched is not a kernel"),
        WORDS(cudaErrorInvalidDevice, "there is no such GPU"),
        WORDS(cudaErrorIllegalAddress, "an access was out of bounds or misaligned"),
        WORDS(cudaErrorLaunchTimeout, "a kernel did not end"),
        WORDS(cudaErrorHostMemoryAlreadyRegistered, "that memory is registered already"),
        WORDS(cudaErrorLaunchFailure, "the CPU runner found a mistake in a kernel"),
        WORDS(cudaErrorNotSupported, "the CPU runner cannot do that"),
    };
    for (const ErrorWords &words : known)
        if (words.error == error)
            return words;
    return {error, "cudaErrorUnknown", "an error that the CPU runner never gives"};
}

const char *cudaGetErrorName(cudaError_t error) {
    return words_for(error).name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return words_for(error).meaning;
}
