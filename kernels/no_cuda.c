// Takes the place of every .cu file in a build without the CUDA toolkit: there is then no GPU to be had.
#include "kernels/device/device.h"
#include "kernels/device/resources.h"
#include "kernels/trace/profiler.h"
#include "kernels/trace/trace.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool without_cuda(Error *error) {
    return fail(error, "built without the CUDA toolkit: install it (nvcc), then run make again");
}

const char *device_toolkit(void) {
    return NULL;
}

int device_count(Error *why_none) {
    without_cuda(why_none);
    return 0;
}

int device_of_display(void) {
    return -1;
}

bool device_open(int ordinal, DeviceInfo *info, Error *error) {
    return without_cuda(error);
}

DeviceHealth device_health(Error *cause) {
    return DEVICE_WELL;
}

void *device_pinned_alloc(size_t bytes, Error *error) {
    without_cuda(error);
    return NULL;
}

void device_pinned_free(void *memory) {
}

void *device_block_take(size_t bytes, Error *error) {
    without_cuda(error);
    return NULL;
}

void device_block_give(void *block) {
}

bool device_upload(void *device_memory, const void *host_memory, size_t bytes, Error *error) {
    return without_cuda(error);
}

SharedBuffer *shared_buffer_register(unsigned gl_buffer, Error *error) {
    without_cuda(error);
    return NULL;
}

void shared_buffer_unregister(SharedBuffer *buffer) {
}

bool shared_buffer_write(SharedBuffer *buffer, const void *device_rgb, int pixels, Error *error) {
    return without_cuda(error);
}

void resources_close(void *resources) {
}

bool trace_begin(bool with_faults, Error *error) {
    return without_cuda(error);
}

bool trace_end(Trace *trace, Error *error) {
    return without_cuda(error);
}

bool profiler_read(const char *const *metrics, CountedWork work, double *values, Error *error) {
    return without_cuda(error);
}

// Never called, since no mode that needs a GPU runs.
const CeilingKernels ceiling_kernels;
