// A kernel that is compiled by NVRTC while the program runs, and launched on an exercise's arrays.
#pragma once

#include "base/error.h"
#include "kernels/exercises/exercise.h"

C_API_BEGIN

typedef struct UserKernel UserKernel;
typedef struct UserArrays UserArrays;

// These last until the process ends. `source` is preprocessed device code, and `name` is how it names its
// kernel. Compiling needs no GPU; `architecture` is such as 90.
UserKernel *user_kernel_compile(const char *source, const char *name, int architecture, Error *error);
bool user_kernel_load(UserKernel *kernel, const LaunchShape *launch, Error *error);

// Of the GPU that is open.
bool device_architecture(int *architecture, Error *error);

// The trial's inputs on the GPU, and room for its output. The trial must outlive them.
UserArrays *user_arrays_open(Trial *trial, Error *error);
void user_arrays_close(UserArrays *arrays);
bool user_arrays_reset(UserArrays *arrays, Error *error);
bool user_arrays_fetch_output(UserArrays *arrays, void *output, Error *error);

typedef enum {
    LAUNCH_DONE,
    LAUNCH_REFUSED, // the block asks too much of this GPU
    LAUNCH_FAULTED,
    LAUNCH_TRAPPED, // such as by an assert
    LAUNCH_ENDLESS,
    LAUNCH_FAILED // through no fault of the kernel's
} LaunchEnd;

// One launch, which it waits for, but for `patience_ms` at most. The error says what went wrong.
LaunchEnd user_kernel_try(const UserKernel *kernel, UserArrays *arrays, double patience_ms, Error *error);

// One launch after L2 is flushed, on the GPU's clock.
bool user_kernel_time(const UserKernel *kernel, UserArrays *arrays, double *ms, Error *error);

C_API_END
