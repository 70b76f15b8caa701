// Once a thread has instantiated or updated a graph, CUPTI 13.0 leaks 32 bytes at each of its kernel
// launches, traced or not. So graphs are never updated, and are instantiated on a thread that launches
// nothing.
#pragma once

#include <cuda_runtime.h>

cudaError_t graph_instantiate(cudaGraphExec_t *executable, cudaGraph_t graph);
