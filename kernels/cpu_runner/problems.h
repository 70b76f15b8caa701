// The first problem that was found, and the errors that CUDA's calls return.
#pragma once

#include "kernels/cpu_runner/launch.h"

namespace cpu_runner {

extern bool has_problem;
extern CpuProblem problem;

// With no thread, it is a place in host code.
CpuPlace place_of(const void *code, const Thread *thread = nullptr);

// Such as "thread (3, 1) of block 2".
struct Name {
    char text[96];
};
Name name_of(int block, int thread);
Name name_of(const Thread &thread);

// Does nothing if there is a problem already.
__attribute__((format(printf, 3, 4))) void report(CpuProblemKind kind, CpuPlace place, const char *format,
                                                  ...);
void add_array_facts(const Array &array, int64_t offset, size_t width);

// Reports a problem of the thread that is running, and ends the launch.
[[noreturn]] __attribute__((format(printf, 3, 4))) void stop(CpuProblemKind kind, const void *code,
                                                             const char *format, ...);

void forget_problem();

// Keeps the error for cudaGetLastError, and returns it.
cudaError_t set_error(cudaError_t error);

// What a problem makes later calls return, or cudaSuccess.
cudaError_t lasting_error();

} // namespace cpu_runner
