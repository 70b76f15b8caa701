// The CUDA calls that the window needs. It gets them as a table, so that ui/ knows nothing of CUDA.
// kernels/device/device.h describes each.
#pragma once

#include "base/error.h"

typedef struct SharedBuffer SharedBuffer;

typedef struct {
    void *(*take_block)(size_t bytes, Error *error);
    void (*give_block)(void *block);
    bool (*upload)(void *device_memory, const void *host_memory, size_t bytes, Error *error);
    SharedBuffer *(*register_buffer)(unsigned gl_buffer, Error *error);
    void (*unregister_buffer)(SharedBuffer *buffer);
    bool (*write)(SharedBuffer *buffer, const void *device_rgb, int pixels, Error *error);
} Interop;
