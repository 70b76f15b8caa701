// Pinned memory and recycled device blocks, for host code that includes no CUDA header.
#include <pthread.h>

#include "kernels/device/check.cuh"
#include "kernels/device/device.h"

enum { MAX_BLOCKS = 64, BLOCK_STEP = 4 << 20 };

typedef struct {
    void *memory;
    size_t bytes;
    bool taken;
} Block;

static Block blocks[MAX_BLOCKS];
static pthread_mutex_t blocks_lock = PTHREAD_MUTEX_INITIALIZER;

void *device_pinned_alloc(size_t bytes, Error *error) {
    void *memory = NULL;
    if (!device_enter(error) || !cuda_ok(cudaMallocHost(&memory, bytes), "cudaMallocHost", error))
        return NULL;
    return memory;
}

void device_pinned_free(void *memory) {
    if (memory)
        CUDA_RELEASE(cudaFreeHost(memory));
}

static void *take_locked(size_t bytes, Error *error) {
    for (Block *block = blocks; block < blocks + MAX_BLOCKS; block++) {
        if (!block->memory) {
            block->bytes = (bytes + BLOCK_STEP - 1) / BLOCK_STEP * BLOCK_STEP;
            if (!cuda_ok(cudaMalloc(&block->memory, block->bytes), "cudaMalloc", error))
                return NULL;
        }
        if (!block->taken && block->bytes >= bytes) {
            block->taken = true;
            return block->memory;
        }
    }
    fail(error, "all %d picture buffers on the GPU are in use", MAX_BLOCKS);
    return NULL;
}

void *device_block_take(size_t bytes, Error *error) {
    if (!device_enter(error))
        return NULL;
    pthread_mutex_lock(&blocks_lock);
    void *memory = take_locked(bytes, error);
    pthread_mutex_unlock(&blocks_lock);
    return memory;
}

void device_block_give(void *memory) {
    pthread_mutex_lock(&blocks_lock);
    for (Block *block = blocks; block < blocks + MAX_BLOCKS; block++)
        if (block->memory == memory)
            block->taken = false;
    pthread_mutex_unlock(&blocks_lock);
}

bool device_upload(void *device_memory, const void *host_memory, size_t bytes, Error *error) {
    if (!device_enter(error))
        return false;
    CUDA_TRY(cudaMemcpyAsync(device_memory, host_memory, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread));
    CUDA_TRY(cudaStreamSynchronize(cudaStreamPerThread));
    return true;
}
