#include "kernels/cpu_runner/problems.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/cpu_runner/source_lines.h"

namespace cpu_runner {

bool has_problem;
CpuProblem problem;
static thread_local cudaError_t last_error;

CpuPlace place_of(const void *code, const Thread *thread) {
    SourceLine source = source_line_of(code);
    return {source.file, source.line, thread ? (int)thread->block->number : -1, thread ? thread->number : -1};
}

// It has as many coordinates as the launch uses.
static Name coordinates(unsigned number, dim3 size) {
    Name name;
    unsigned x = number % size.x, y = number / size.x % size.y, z = number / size.x / size.y;
    if (size.z > 1)
        snprintf(name.text, sizeof name.text, "(%u, %u, %u)", x, y, z);
    else if (size.y > 1)
        snprintf(name.text, sizeof name.text, "(%u, %u)", x, y);
    else
        snprintf(name.text, sizeof name.text, "%u", x);
    return name;
}

Name name_of(int block, int thread) {
    Name name;
    snprintf(name.text, sizeof name.text, "thread %.36s of block %.36s",
             coordinates(thread, running.block).text, coordinates(block, running.grid).text);
    return name;
}

Name name_of(const Thread &thread) {
    return name_of((int)thread.block->number, thread.number);
}

static void record(CpuProblemKind kind, CpuPlace place, const char *format, va_list arguments) {
    if (has_problem)
        return;
    has_problem = true;
    problem = {kind, running.kernel ? running.kernel : "", place, place_of(nullptr)};
    vsnprintf(problem.message, sizeof problem.message, format, arguments);
}

void report(CpuProblemKind kind, CpuPlace place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(kind, place, format, arguments);
    va_end(arguments);
}

void add_array_facts(const Array &array, int64_t offset, size_t width) {
    problem.array = array.name;
    problem.offset = offset;
    problem.width = width;
    problem.array_bytes = array.bytes;
}

void stop(CpuProblemKind kind, const void *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(kind, place_of(code, current), format, arguments);
    va_end(arguments);
    if (current)
        abandon_launch();
    // The host called a __host__ __device__ function, and there is no launch to end.
    fprintf(stderr, "%s:%d: %s\n", problem.place.file, problem.place.line, problem.message);
    abort();
}

void unsupported(const char *what) noexcept {
    stop(CPU_PROBLEM_UNSUPPORTED, CALLER, "the CPU runner cannot run %s", what);
}

void trap() noexcept {
    stop(CPU_PROBLEM_WRONG, CALLER, "%s calls __trap", name_of(*current).text);
}

void assertion_failed(const char *condition, const char *, unsigned, const char *) noexcept {
    stop(CPU_PROBLEM_WRONG, CALLER, "assert(%s) fails in %s", condition,
         current ? name_of(*current).text : "host code");
}

void *device_malloc(size_t bytes) noexcept {
    if (current)
        stop(CPU_PROBLEM_UNSUPPORTED, CALLER, "the CPU runner cannot run malloc in a kernel");
    return malloc(bytes);
}

void forget_problem() {
    has_problem = false;
    last_error = cudaSuccess;
}

cudaError_t set_error(cudaError_t error) {
    return last_error = error;
}

cudaError_t lasting_error() {
    if (!has_problem)
        return cudaSuccess;
    switch (problem.kind) {
    case CPU_PROBLEM_OUT_OF_BOUNDS:
        return cudaErrorIllegalAddress;
    case CPU_PROBLEM_ENDLESS:
        return cudaErrorLaunchTimeout;
    case CPU_PROBLEM_UNSUPPORTED:
        return cudaErrorNotSupported;
    default:
        return cudaErrorLaunchFailure;
    }
}

} // namespace cpu_runner

using namespace cpu_runner;

const CpuProblem *cpu_runner_problem(void) {
    return has_problem ? &problem : nullptr;
}

const char *cpu_problem_name(CpuProblemKind kind) {
    const char *const names[] = {"out-of-bounds", "race", "barrier", "endless", "unsupported", "wrong"};
    return names[kind];
}

cudaError_t cudaPeekAtLastError() {
    Locked locked(runner_lock);
    return has_problem ? lasting_error() : last_error;
}

cudaError_t cudaGetLastError() {
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}
