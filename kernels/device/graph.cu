#include "kernels/device/graph.cuh"

#include <pthread.h>
#include <string.h>

#include "kernels/device/device.h"

typedef struct {
    cudaGraph_t graph;
    cudaGraphExec_t *ready;
    Error *error;
    bool made;
} Order;

static void *instantiate(void *argument) {
    Order *order = (Order *)argument;
    // CUDA 11 has only this longer form of the call.
    order->made =
        device_enter(order->error) && cuda_ok(cudaGraphInstantiate(order->ready, order->graph, NULL, NULL, 0),
                                              "cudaGraphInstantiate", order->error);
    return NULL;
}

bool graph_instantiate(cudaGraph_t graph, cudaGraphExec_t *ready, Error *error) {
    Order order = {graph, ready, error};
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, instantiate, &order);
    failure = failure ? failure : pthread_join(thread, NULL);
    return failure ? fail(error, "no thread to make the graph on: %s", strerror(failure)) : order.made;
}
