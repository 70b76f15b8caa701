// cudaMemcpy and cudaMemset, which check their bounds as a kernel's accesses do.
#include <string.h>

#include "kernels/cpu_runner/arrays.h"
#include "kernels/cpu_runner/problems.h"

using namespace cpu_runner;

// The size of ordinary host memory is not known, so that always passes.
static bool check_bounds(const void *memory, size_t bytes, bool must_be_on_gpu, const char *verb,
                         const void *code) {
    const Array *array = array_near(memory);
    if (array && array->holds(memory, bytes))
        return true;
    if (!must_be_on_gpu && !(array && array->holds(memory, 1)))
        return true;
    if (!array) {
        report(CPU_PROBLEM_OUT_OF_BOUNDS, place_of(code),
               "this call %s an address that is in no array on the GPU", verb);
        return false;
    }
    int64_t offset = (const char *)memory - array->begin;
    report(CPU_PROBLEM_OUT_OF_BOUNDS, place_of(code),
           "this call %s %zu bytes from byte %lld of %s, which has %zu", verb, bytes, (long long)offset,
           array->name, array->bytes);
    add_array_facts(*array, offset, bytes);
    return false;
}

static cudaError_t copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                             size_t height, cudaMemcpyKind kind, const void *code) {
    Locked locked(runner_lock);
    if (has_problem || width == 0 || height == 0)
        return lasting_error();
    if (!to || !from || width > to_pitch || width > from_pitch)
        return set_error(cudaErrorInvalidValue);
    bool to_gpu = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    bool from_gpu = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    if (!check_bounds(to, (height - 1) * to_pitch + width, to_gpu, "writes", code) ||
        !check_bounds(from, (height - 1) * from_pitch + width, from_gpu, "reads", code))
        return set_error(cudaErrorInvalidValue);
    for (size_t row = 0; row < height; row++)
        memmove((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width);
    return cudaSuccess;
}

static cudaError_t fill(void *memory, int value, size_t bytes, const void *code) {
    Locked locked(runner_lock);
    if (has_problem || bytes == 0)
        return lasting_error();
    if (!check_bounds(memory, bytes, true, "writes", code))
        return set_error(cudaErrorInvalidValue);
    memset(memory, value, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    return copy_rows(to, bytes, from, bytes, bytes, 1, kind, CALLER);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t) {
    return copy_rows(to, bytes, from, bytes, bytes, 1, kind, CALLER);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
    return copy_rows(to, to_pitch, from, from_pitch, width, height, kind, CALLER);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t) {
    return copy_rows(to, to_pitch, from, from_pitch, width, height, kind, CALLER);
}

cudaError_t cudaMemset(void *memory, int value, size_t bytes) {
    return fill(memory, value, bytes, CALLER);
}

cudaError_t cudaMemsetAsync(void *memory, int value, size_t bytes, cudaStream_t) {
    return fill(memory, value, bytes, CALLER);
}
