// CUDA's allocations and textures. Each allocation is an array of exactly the size that was asked for.
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "kernels/cpu_runner/arrays.h"
#include "kernels/cpu_runner/problems.h"

using namespace cpu_runner;

constexpr size_t MEMORY_BYTES = (size_t)2 << 30;

static size_t allocated_bytes;
static unsigned allocations;

static cudaError_t allocate(void **memory, size_t bytes, Origin origin) {
    Locked locked(runner_lock);
    *memory = nullptr;
    if (bytes == 0)
        return cudaSuccess;
    if (bytes > MEMORY_BYTES - allocated_bytes)
        return set_error(cudaErrorMemoryAllocation);
    void *padded =
        mmap(nullptr, bytes + 2 * PADDING_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (padded == MAP_FAILED)
        return set_error(cudaErrorMemoryAllocation);
    *memory = memset((char *)padded + PADDING_BYTES, POISON, bytes);
    char name[32];
    snprintf(name, sizeof name, "allocation %u", ++allocations);
    add_array(*memory, bytes, name, Space::GLOBAL_MEMORY, origin);
    allocated_bytes += bytes;
    return cudaSuccess;
}

static cudaError_t release(void *memory, Origin origin) {
    Locked locked(runner_lock);
    if (!memory)
        return cudaSuccess;
    Array *array = array_starting_at(memory);
    if (!array || array->origin != origin)
        return set_error(cudaErrorInvalidValue);
    if (origin != Origin::REGISTERED) {
        if (munmap(array->begin - PADDING_BYTES, array->bytes + 2 * PADDING_BYTES) != 0)
            return set_error(cudaErrorInvalidValue);
        allocated_bytes -= array->bytes;
    }
    remove_array(*array);
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **memory, size_t bytes) {
    return allocate(memory, bytes, Origin::DEVICE_ALLOCATION);
}

cudaError_t cudaMallocManaged(void **memory, size_t bytes, unsigned) {
    return allocate(memory, bytes, Origin::DEVICE_ALLOCATION);
}

cudaError_t cudaMallocHost(void **memory, size_t bytes) {
    return allocate(memory, bytes, Origin::HOST_ALLOCATION);
}

cudaError_t cudaHostAlloc(void **memory, size_t bytes, unsigned) {
    return allocate(memory, bytes, Origin::HOST_ALLOCATION);
}

cudaError_t cudaFree(void *memory) {
    return release(memory, Origin::DEVICE_ALLOCATION);
}

cudaError_t cudaFreeHost(void *memory) {
    return release(memory, Origin::HOST_ALLOCATION);
}

cudaError_t cudaHostRegister(void *memory, size_t bytes, unsigned) {
    Locked locked(runner_lock);
    if (!memory || bytes == 0 || bytes > MEMORY_BYTES)
        return set_error(cudaErrorInvalidValue);
    const Array *known = array_near(memory);
    if (known && known->holds(memory, 1))
        return set_error(cudaErrorHostMemoryAlreadyRegistered);
    add_array(memory, bytes, "registered host memory", Space::GLOBAL_MEMORY, Origin::REGISTERED);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *memory) {
    return release(memory, Origin::REGISTERED);
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned) {
    *on_device = on_host;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    Locked locked(runner_lock);
    *free_bytes = MEMORY_BYTES - allocated_bytes;
    *total_bytes = MEMORY_BYTES;
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t) {
    return cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int) {
    return cudaSuccess;
}

// A texture's handle is its place in this list, counted from 1.
static std::vector<cudaResourceDesc> textures;

static bool is_texture(cudaTextureObject_t texture) {
    return texture - 1 < textures.size() && textures[texture - 1].res.linear.devPtr;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *, const void *) {
    Locked locked(runner_lock);
    if (resource->resType != cudaResourceTypeLinear)
        return set_error(cudaErrorNotSupported);
    textures.push_back(*resource);
    *texture = textures.size();
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    Locked locked(runner_lock);
    if (!is_texture(texture))
        return set_error(cudaErrorInvalidValue);
    textures[texture - 1] = {};
    return cudaSuccess;
}

const void *cpu_runner::texel(cudaTextureObject_t texture, int index, size_t bytes) noexcept {
    if (!is_texture(texture))
        stop(CPU_PROBLEM_OUT_OF_BOUNDS, CALLER, "%s fetches from a texture that does not exist",
             name_of(*current).text);
    const auto &memory = textures[texture - 1].res.linear;
    bool inside = index >= 0 && (size_t)index < memory.sizeInBytes / bytes;
    return inside ? (const char *)memory.devPtr + index * bytes : nullptr;
}
