#include "kernels/device/graph.cuh"

#include "kernels/device/device.h"
#include "kernels/device/glib.cuh"

// They stay, since photos of mixed sizes ask for an update with most requests.
enum { THREADS = 4 };

typedef struct {
    cudaGraph_t graph;
    cudaGraphExec_t *ready;
    Fault *fault;
    GAsyncQueue *finished;
    bool made;
} Order;

static bool make_ready(cudaGraph_t graph, cudaGraphExec_t *ready, Fault *fault) {
    cudaGraphExecUpdateResultInfo outcome;
    if (*ready)
        CUDA_TRY(cudaGraphExecUpdate(*ready, graph, &outcome));
    else
        CUDA_TRY(cudaGraphInstantiate(ready, graph));
    return true;
}

static void serve(void *item, void *) {
    Order *order = (Order *)item;
    g_autoptr(GAsyncQueue) finished = g_async_queue_ref(order->finished); // the order goes once it is pushed
    order->made = device_enter(order->fault) && make_ready(order->graph, order->ready, order->fault);
    g_async_queue_push(finished, order);
}

bool graph_make_ready(cudaGraph_t graph, cudaGraphExec_t *ready, Fault *fault) {
    static GError *why_none;
    static GThreadPool *const threads = g_thread_pool_new(serve, NULL, THREADS, true, &why_none);
    if (why_none)
        return fail(fault, "no threads to make graphs on: %s", why_none->message);
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Order order = {graph, ready, fault, finished};
    g_thread_pool_push(threads, &order, NULL); // it fails only to start a thread, and all have started
    return ((Order *)g_async_queue_pop(finished))->made;
}
