// With the fault "pretend-gpu", two GPUs whose memory is the host's and on which every kernel fails. That is
// enough for the window's interop, and for all that follows a failure.
#include <GL/glew.h>
#include <glib.h>
#include <string.h>

#include "kernels/device/device.h"
#include "kernels/flowers/problem/backend.h"
#include "tests/faulty/faults.h"

#define UNLESS_PRETENDING(call)   \
    if (!fault_is("pretend-gpu")) \
    return __real_##call

WRAP(int, device_count, (Error * why_none)) {
    UNLESS_PRETENDING(device_count(why_none));
    return 2;
}

WRAP(int, device_of_display, (void)) {
    UNLESS_PRETENDING(device_of_display());
    return 1;
}

WRAP(bool, device_open, (int ordinal, DeviceInfo *info, Error *error)) {
    UNLESS_PRETENDING(device_open(ordinal, info, error));
    *info = (DeviceInfo){ordinal, "Pretend GPU", .major = 9, .pages_on_demand = false};
    g_printerr("pretend GPU %d is open\n", ordinal);
    return true;
}

WRAP(DeviceHealth, device_health, (Error * cause)) {
    UNLESS_PRETENDING(device_health(cause));
    fail(cause, "so it pretends");
    return fault_is("lost") ? DEVICE_LOST : fault_is("full") ? DEVICE_FULL : DEVICE_WELL;
}

WRAP(void *, device_pinned_alloc, (size_t bytes, Error *error)) {
    UNLESS_PRETENDING(device_pinned_alloc(bytes, error));
    return g_malloc(bytes);
}

WRAP(void, device_pinned_free, (void *memory)) {
    (fault_is("pretend-gpu") ? g_free : __real_device_pinned_free)(memory);
}

WRAP(void *, device_block_take, (size_t bytes, Error *error)) {
    UNLESS_PRETENDING(device_block_take(bytes, error));
    return g_malloc(bytes);
}

WRAP(void, device_block_give, (void *block)) {
    (fault_is("pretend-gpu") ? g_free : __real_device_block_give)(block);
}

WRAP(bool, device_upload, (void *to, const void *from, size_t bytes, Error *error)) {
    UNLESS_PRETENDING(device_upload(to, from, bytes, error));
    memcpy(to, from, bytes);
    return true;
}

static void *no_index(G_GNUC_UNUSED const PhotoFeatures *photos, G_GNUC_UNUSED int count,
                      G_GNUC_UNUSED PhotosCopied copied, G_GNUC_UNUSED Cancel *cancel, Error *error) {
    fail(error, "a pretend GPU runs no kernel");
    return NULL;
}

static bool no_room(int photos, G_GNUC_UNUSED int requests, Error *error) {
    return refuse(error, "a pretend GPU has no room for %d photos", photos);
}

GPU_ONLY const FlowerBackend *__real_flower_gpu_backend(void); // NOLINT(clang-diagnostic-reserved-identifier)

WRAP(const FlowerBackend *, flower_gpu_backend, (void)) {
    UNLESS_PRETENDING(flower_gpu_backend());
    static const FlowerBackend backend = {.index_create_in_parts = no_index, .has_room = no_room};
    return &backend;
}

WRAP(SharedBuffer *, shared_buffer_register, (unsigned gl_buffer, Error *error)) {
    UNLESS_PRETENDING(shared_buffer_register(gl_buffer, error));
    if (!fault_is("interop-refused"))
        return g_memdup2(&gl_buffer, sizeof gl_buffer);
    fail(error, "cudaGraphicsGLRegisterBuffer: unknown error");
    return NULL;
}

static void unregister(SharedBuffer *buffer) {
    if (buffer)
        g_printerr("unregistered %s its GL context\n",
                   glIsBuffer(*(unsigned *)buffer) ? "within" : "outside");
    g_free(buffer);
}

WRAP(void, shared_buffer_unregister, (SharedBuffer * buffer)) {
    (fault_is("pretend-gpu") ? unregister : __real_shared_buffer_unregister)(buffer);
}

WRAP(bool, shared_buffer_write, (SharedBuffer * buffer, const void *rgb, int pixels, Error *error)) {
    UNLESS_PRETENDING(shared_buffer_write(buffer, rgb, pixels, error));
    static int writes;
    if (fault_is("interop-breaks") && ++writes > 2)
        return fail(error, "cudaGraphicsMapResources: OS call failed");
    g_autofree uint8_t *rgba = g_malloc0(4 * (size_t)pixels);
    size_t arriving = fault_is("interop-blank") ? 0 : (size_t)pixels;
    for (size_t i = 0; i < arriving; i++) {
        memcpy(rgba + 4 * i, (const uint8_t *)rgb + 3 * i, 3);
        rgba[4 * i + 3] = 255;
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, *(unsigned *)buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, 4 * (GLsizeiptr)pixels, rgba);
    return true;
}
