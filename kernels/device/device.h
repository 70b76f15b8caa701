// The GPU that petalscope runs on: finding it, its memory, and writing into GL buffers.
// Every call is safe on any thread, and fails with a reason where there is no GPU or no CUDA.
#pragma once

#include "app/record/machine.h"
#include "base/interop.h"

C_API_BEGIN

// Such as "CUDA 13.0"; NULL in a build without it.
const char *device_toolkit(void);

// When it is 0, `why_none` says why.
int device_count(Error *why_none);

// The GPU that drives the current GL context, or -1.
int device_of_display(void);

// Proves that our kernels run on this GPU. All later calls use it.
bool device_open(int ordinal, DeviceInfo *info, Error *error);

DeviceHealth device_health(Error *cause);

void *device_pinned_alloc(size_t bytes, Error *error);
void device_pinned_free(void *memory);

// Device memory that is recycled, because cudaFree would stall every stream.
void *device_block_take(size_t bytes, Error *error);
void device_block_give(void *block);

// Returns when the bytes have arrived. Holds up no other stream.
bool device_upload(void *device_memory, const void *host_memory, size_t bytes, Error *error);

// A GL buffer that CUDA may write. These calls need its GL context to be current.
SharedBuffer *shared_buffer_register(unsigned gl_buffer, Error *error);
void shared_buffer_unregister(SharedBuffer *buffer);

// Widens RGB8 pixels in device memory to RGBA8 in the buffer.
bool shared_buffer_write(SharedBuffer *buffer, const void *device_rgb, int pixels, Error *error);

C_API_END
