// Failures on demand. The tests and petalscope-faulty are linked with --wrap for each __wrap_ function in
// this folder, so the program itself has no hooks. PETALSCOPE_FAULT lists the failures, apart by spaces.
#pragma once

#include "base/portable.h"

C_API_BEGIN

bool fault_is(const char *name);

// real_gpu.cu, so only in a build with CUDA. The first leaves the GPU about 300 MiB.
__attribute__((weak)) void *gpu_hog(void);
__attribute__((weak)) void gpu_unhog(void *hog);
__attribute__((weak)) double gpu_used_bytes(void);
__attribute__((weak)) double gpu_free_bytes(void);

C_API_END

// The linker chooses these names.
// NOLINTBEGIN(clang-diagnostic-reserved-identifier)
#define WRAP(result, name, parameters) \
    result __real_##name parameters;   \
    result __wrap_##name parameters
// NOLINTEND(clang-diagnostic-reserved-identifier)
