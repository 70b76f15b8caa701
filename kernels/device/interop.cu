// CUDA-OpenGL interop: a kernel writes pictures straight into a GL buffer.
#include <cuda_gl_interop.h>

#include "kernels/device/check.cuh"
#include "kernels/device/device.h"

int device_of_display(void) {
    unsigned count = 0;
    int ordinal = -1;
    if (cudaGLGetDevices(&count, &ordinal, 1, cudaGLDeviceListAll) == cudaSuccess && count > 0)
        return ordinal;
    (void)cudaGetLastError();
    return -1;
}

SharedBuffer *shared_buffer_register(unsigned gl_buffer, Error *error) {
    cudaGraphicsResource_t resource = NULL;
    if (!device_enter(error) ||
        !cuda_ok(cudaGraphicsGLRegisterBuffer(&resource, gl_buffer, cudaGraphicsRegisterFlagsWriteDiscard),
                 "cudaGraphicsGLRegisterBuffer", error))
        return NULL;
    return (SharedBuffer *)resource;
}

void shared_buffer_unregister(SharedBuffer *buffer) {
    if (buffer)
        CUDA_RELEASE(cudaGraphicsUnregisterResource((cudaGraphicsResource_t)buffer));
}

__global__ void widen_to_rgba(const uchar3 *rgb, uchar4 *rgba, int pixels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels)
        rgba[i] = make_uchar4(rgb[i].x, rgb[i].y, rgb[i].z, 255);
}

static bool write_mapped(cudaGraphicsResource_t resource, const void *rgb, int pixels, Error *error) {
    void *rgba;
    size_t bytes;
    CUDA_TRY(cudaGraphicsResourceGetMappedPointer(&rgba, &bytes, resource)); // it can move with every map
    if (bytes < pixels * sizeof(uchar4))
        return fail(error, "the GL buffer is too small for %d pixels", pixels);
    widen_to_rgba<<<ceil_div(pixels, 256), 256, 0, cudaStreamPerThread>>>((const uchar3 *)rgb, (uchar4 *)rgba,
                                                                          pixels);
    CUDA_TRY(cudaGetLastError());
    return true;
}

bool shared_buffer_write(SharedBuffer *buffer, const void *device_rgb, int pixels, Error *error) {
    cudaGraphicsResource_t resource = (cudaGraphicsResource_t)buffer;
    CUDA_TRY(cudaGraphicsMapResources(1, &resource, cudaStreamPerThread));
    bool written = write_mapped(resource, device_rgb, pixels, error);
    CUDA_TRY(cudaGraphicsUnmapResources(1, &resource, cudaStreamPerThread));
    CUDA_TRY(cudaStreamSynchronize(cudaStreamPerThread)); // the caller may recycle device_rgb next
    return written;
}
