#include "kernels/device/graph.cuh"

#include <pthread.h>

typedef struct {
    cudaGraphExec_t *executable;
    cudaGraph_t graph;
    int device;
    cudaError_t status;
} Instantiation;

static void *instantiate(void *argument) {
    Instantiation *work = (Instantiation *)argument;
    work->status = cudaSetDevice(work->device);
    if (work->status == cudaSuccess) // CUDA 11 has only this longer form of the call
        work->status = cudaGraphInstantiate(work->executable, work->graph, NULL, NULL, 0);
    return NULL;
}

cudaError_t graph_instantiate(cudaGraphExec_t *executable, cudaGraph_t graph) {
    Instantiation work = {executable, graph};
    cudaError_t status = cudaGetDevice(&work.device);
    if (status != cudaSuccess)
        return status;
    pthread_t thread;
    if (pthread_create(&thread, NULL, instantiate, &work) != 0 || pthread_join(thread, NULL) != 0)
        return cudaErrorOperatingSystem;
    return work.status;
}
