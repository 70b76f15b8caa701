// The memory that a kernel may touch: allocations, __device__ and __constant__ variables, and shared arrays.
#pragma once

#include <memory>
#include <vector>

#include "kernels/cpu_runner/include/cpu_runner/calls.h"

namespace cpu_runner {

struct Shadow;

enum class Origin { VARIABLE, DEVICE_ALLOCATION, HOST_ALLOCATION, REGISTERED };

struct Array {
    char *begin;
    size_t bytes;
    const char *name; // lasts for good
    Space space;
    Origin origin;
    std::vector<Shadow *> shadows;         // in this launch: one, or in shared memory one for each slot
    std::vector<std::vector<char>> copies; // of a shared array that this launch uses: one for each slot

    bool holds(const void *address, size_t width) const {
        size_t offset = (uintptr_t)address - (uintptr_t)begin;
        return offset < bytes && width <= bytes - offset;
    }
};

// arrays.cpp. An Array stays where it is for good, so a pointer to one that was removed is safe: it holds
// nothing.
Array &add_array(void *begin, size_t bytes, const char *name, Space space, Origin origin);
void remove_array(Array &array);
Array *array_starting_at(const void *address);

// The array that holds the address, or else the nearest within PADDING_BYTES, or else NULL.
Array *array_near(const void *address);

// A copy that lasts for good.
const char *lasting(const char *text);

// shared_memory.cpp
void begin_shared_memory(size_t dynamic_bytes);
void use_shared_array(Array &array);
void swap_in_shared_memory(int slot);
void discard_shared_memory();
size_t static_shared_bytes_in_use();
void end_shared_memory();

} // namespace cpu_runner
