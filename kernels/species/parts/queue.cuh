// Launches a kernel of the forward pass, and notes its kind.
#pragma once

#include "kernels/species/parts/network.cuh"

struct Grid {
    dim3 blocks;
    int threads;
    size_t shared_bytes;
};

// Once a launch has failed, none follows.
void queue_launch(Queue &queue, WorkKind kind, const void *kernel, Grid grid, void **arguments);

template <typename... Parameters, typename... Arguments>
void queue_launch(Queue &queue, WorkKind kind, void (*kernel)(Parameters...), Grid grid,
                  Arguments... arguments) {
    [&](Parameters... converted) {
        void *pointers[] = {(void *)&converted...};
        queue_launch(queue, kind, (const void *)kernel, grid, pointers);
    }(arguments...);
}
