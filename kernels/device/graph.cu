#include "kernels/device/graph.cuh"

#include <pthread.h>
#include <string.h>

#include "kernels/device/device.h"

typedef struct {
    cudaGraph_t graph;
    cudaGraphExec_t *ready;
    Fault *fault;
    bool made;
} Order;

static void *instantiate(void *argument) {
    Order *order = (Order *)argument;
    // CUDA 11 has only this longer form of the call.
    order->made =
        device_enter(order->fault) && cuda_ok(cudaGraphInstantiate(order->ready, order->graph, NULL, NULL, 0),
                                              "cudaGraphInstantiate", order->fault);
    return NULL;
}

bool graph_instantiate(cudaGraph_t graph, cudaGraphExec_t *ready, Fault *fault) {
    Order order = {graph, ready, fault};
    pthread_t thread;
    int error = pthread_create(&thread, NULL, instantiate, &order);
    error = error ? error : pthread_join(thread, NULL);
    return error ? fail(fault, "no thread to make the graph on: %s", strerror(error)) : order.made;
}
