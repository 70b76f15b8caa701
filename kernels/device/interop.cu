// CUDA-OpenGL interop: a kernel writes pictures straight into a GL buffer.
#include <cuda_gl_interop.h>

#include "kernels/device/check.cuh"
#include "kernels/device/device.h"
#include "kernels/device/interop.cuh"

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

bool shared_buffer_write(SharedBuffer *buffer, const void *device_rgb, int pixels, Error *error) {
    if (!interop_writer)
        return fail(error, "no rung has the code that writes a GL buffer");
    cudaError_t status = interop_writer((const uint8_t *)device_rgb, pixels, (cudaGraphicsResource_t)buffer,
                                        cudaStreamPerThread);
    if (!cuda_ok(status, "writing a mapped GL buffer", error))
        return false;
    CUDA_TRY(cudaStreamSynchronize(cudaStreamPerThread)); // the caller may recycle device_rgb next
    return true;
}
