// The reduction's parts that compile apart.
#pragma once

#include <cuda_runtime.h>

#include "kernels/reduction/reduction.h"

// peer_cub.cu. With no scratch, it only says how much it needs.
cudaError_t sum_with_cub(NumberType type, void *scratch, size_t *scratch_bytes, const void *in, void *total,
                         size_t n, cudaStream_t stream);

// watch.cu
bool watch_tree(ReduceMode mode, TreeCell tree[TREE_LEVELS][TREE_WIDTH], Error *error);
