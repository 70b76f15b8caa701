// Finds and opens the GPU, and words CUDA's errors.
#include <atomic>
#include <stdio.h>
#include <string.h>

#include "kernels/device/check.cuh"
#include "kernels/device/device.h"

enum { LEAST_FREE_BYTES = 800 << 20 };

static int opened_ordinal;
static std::atomic<bool> allocation_failed;

bool cuda_ok(cudaError_t status, const char *call, Error *error) {
    if (status == cudaSuccess)
        return true;
    (void)cudaGetLastError(); // or the next launch would report this error as its own
    if (status == cudaErrorMemoryAllocation)
        allocation_failed = true;
    return fail(error, "%.*s: %s", (int)strcspn(call, "("), call, cudaGetErrorString(status));
}

// In a lost context every call fails alike, and once is enough to say it.
void cuda_warn(cudaError_t status, const char *call) {
    static std::atomic<cudaError_t> last_warned;
    Error error;
    if (!cuda_ok(status, call, &error) && last_warned.exchange(status) != status)
        fprintf(stderr, "petalscope: warning: %s\n", error.text);
}

bool device_enter(Error *error) {
    CUDA_TRY(cudaSetDevice(opened_ordinal));
    return true;
}

const char *device_toolkit(void) {
    static char name[16];
    snprintf(name, sizeof name, "CUDA %d.%d", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    return name;
}

int device_count(Error *why_none) {
    int count = 0, driver = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess && count > 0)
        return count;
    (void)cudaGetLastError();
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0 || status == cudaErrorNoDevice)
        fail(why_none, "no NVIDIA GPU found");
    else if (status == cudaErrorInsufficientDriver)
        fail(why_none, "the NVIDIA driver runs CUDA %d, but this build needs %d", driver / 1000,
             CUDART_VERSION / 1000);
    else
        fail(why_none, "CUDA did not start: %s", cudaGetErrorString(status));
    return 0;
}

__global__ void probe() {
}

bool device_open(int ordinal, DeviceInfo *info, Error *error) {
    cudaDeviceProp properties;
    CUDA_TRY(cudaGetDeviceProperties(&properties, ordinal));
    opened_ordinal = ordinal;
    if (!device_enter(error))
        return false;
    probe<<<1, 1>>>();
    cudaError_t launch = cudaGetLastError();
    if (launch == cudaErrorNoKernelImageForDevice)
        return fail(error, "this build has no code for %s: run make CUDA_ARCH=%d%d", properties.name,
                    properties.major, properties.minor);
    if (!cuda_ok(launch, "the first kernel", error))
        return false;
    CUDA_TRY(cudaDeviceSynchronize());
    cudaFuncAttributes code;
    CUDA_TRY(cudaFuncGetAttributes(&code, probe));
    info->runs_older_code = code.ptxVersion < 80;
    info->ordinal = ordinal;
    info->major = properties.major;
    info->pages_on_demand = properties.concurrentManagedAccess;
    snprintf(info->name, sizeof info->name, "%.95s", properties.name);
    return true;
}

// Only an error that has ruined the context comes back from calls that have nothing to do with it.
DeviceHealth device_health(Error *cause) {
    size_t free_bytes = 0, total;
    cudaError_t status = cudaSetDevice(opened_ordinal);
    status = status == cudaSuccess ? cudaStreamSynchronize(cudaStreamPerThread) : status;
    status = status == cudaSuccess ? cudaMemGetInfo(&free_bytes, &total) : status;
    (void)cudaGetLastError();
    if (status != cudaSuccess && status != cudaErrorMemoryAllocation) {
        fail(cause, "%s", cudaGetErrorString(status));
        return DEVICE_LOST;
    }
    fail(cause, "%zu MiB are free", free_bytes >> 20);
    return allocation_failed.exchange(false) || free_bytes < LEAST_FREE_BYTES ? DEVICE_FULL : DEVICE_WELL;
}
