// The host's part in launching a kernel for Hopper. It checks what the GPU would fault or hang on.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include "base/error.h"

// Enough for the code to compile where there is no wgmma.
#if CUDART_VERSION < 12000 || defined(ON_CPU_RUNNER)
struct alignas(64) CUtensorMap {
    char opaque[128];
};
#endif

const int TILE_ROW_BYTES = 128;

// Whether the code that this GPU runs was compiled for sm_90a. A Hopper that runs a build for other GPUs
// has no wgmma either.
bool find_wgmma(bool *found, Error *error);

// Some matrices of one size, one after another, each stored row after row.
struct MatrixStack {
    const void *start;
    int element_bytes; // 2 for FP16, or 4
    int matrices, rows, columns;
};

// A tensor map tells TMA where the matrices are, and how many rows a tile has.
bool make_tensor_map(CUtensorMap *map, MatrixStack stack, int tile_rows);

struct Launch {
    dim3 blocks;
    int threads;
    size_t shared_bytes;
    cudaStream_t stream;
    int registers = 0; // all that the block's threads hold after they have traded them; 0 if they do not
};

void launch_kernel(const void *kernel, const Launch &launch, void **arguments);

// As kernel<<<...>>>(arguments...), after it has asked for the shared memory.
template <typename... Parameters, typename... Arguments>
void launch_kernel(void (*kernel)(Parameters...), const Launch &launch, Arguments... arguments) {
    [&](Parameters... converted) {
        void *pointers[] = {(void *)&converted...};
        launch_kernel((const void *)kernel, launch, pointers);
    }(arguments...);
}

// As cudaGetLastError: false if one of those calls has failed on this thread since this was last asked.
bool tensor_core_calls_worked(Error *error);
