// The CPU: its clock, cores, name and vector instructions.
#pragma once

#include "base/error.h"

C_API_BEGIN

// Milliseconds on a clock that never jumps.
double host_now_ms(void);

// The cores that this process may run on.
int host_cores(void);

int host_openmp_threads(void);

const char *host_name(void);

// Refuses more than three quarters of the memory that is available, to the machine or to this container.
bool host_has_room(double bytes, Error *error);

// By the driver's device files, which need no CUDA. PETALSCOPE_DRIVER_FILE names another, for tests.
bool host_has_nvidia_gpu(void);

// False when PETALSCOPE_NO_AVX2 is set, which lets the plain code be tested on any machine.
bool host_has_avx2(void);

#ifdef __x86_64__
#define HOST_AVX2 __attribute__((target("avx2,popcnt")))
#else
#define HOST_AVX2
#endif

// Compiles a function for each width of vector, and picks when the program loads.
#if !defined(__x86_64__) || defined(__clang__) || defined(__SANITIZE_THREAD__)
#define HOST_VECTORS
#elif __GNUC__ >= 12
#define HOST_VECTORS __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else // an older GCC can pick by one feature, but not by a whole level
#define HOST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#endif

C_API_END
