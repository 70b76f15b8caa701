// Makes a captured graph ready to launch. Once a thread has instantiated or updated a graph, CUPTI 13.0 leaks
// 32 bytes at each of its kernel launches, traced or not. So both are left to threads that launch nothing.
#pragma once

#include "kernels/device/check.cuh"

// Updates `ready`, or instantiates it if it is NULL, and waits for that.
bool graph_make_ready(cudaGraph_t graph, cudaGraphExec_t *ready, Fault *fault);
