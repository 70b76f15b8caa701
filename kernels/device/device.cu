// Finds and opens the GPU, and words CUDA's errors.
#include <stdio.h>
#include <string.h>

#include "kernels/device/check.cuh"
#include "kernels/device/device.h"

static int opened_ordinal;

bool cuda_ok(cudaError_t status, const char *call, Fault *fault) {
    if (status == cudaSuccess)
        return true;
    (void)cudaGetLastError(); // or the next launch would report this error as its own
    return fail(fault, "%.*s: %s", (int)strcspn(call, "("), call, cudaGetErrorString(status));
}

void cuda_warn(cudaError_t status, const char *call) {
    Fault fault;
    if (!cuda_ok(status, call, &fault))
        fprintf(stderr, "petalscope: warning: %s\n", fault.text);
}

bool device_enter(Fault *fault) {
    CUDA_TRY(cudaSetDevice(opened_ordinal));
    return true;
}

const char *device_toolkit(void) {
    static char name[16];
    snprintf(name, sizeof name, "CUDA %d.%d", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    return name;
}

int device_count(Fault *why_none) {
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

bool device_open(int ordinal, DeviceInfo *info, Fault *fault) {
    cudaDeviceProp properties;
    CUDA_TRY(cudaGetDeviceProperties(&properties, ordinal));
    opened_ordinal = ordinal;
    if (!device_enter(fault))
        return false;
    probe<<<1, 1>>>();
    cudaError_t launch = cudaGetLastError();
    if (launch == cudaErrorNoKernelImageForDevice)
        return fail(fault, "this build has no code for %s: run make CUDA_ARCH=%d%d", properties.name,
                    properties.major, properties.minor);
    if (!cuda_ok(launch, "the first kernel", fault))
        return false;
    CUDA_TRY(cudaDeviceSynchronize());
    info->ordinal = ordinal;
    info->major = properties.major;
    info->pages_on_demand = properties.concurrentManagedAccess;
    snprintf(info->name, sizeof info->name, "%.95s", properties.name);
    return true;
}
