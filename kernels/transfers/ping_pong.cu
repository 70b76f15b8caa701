// An array goes to another GPU, which adds one to each element, and comes back.
#include "base/host.h"
#include "kernels/device/resources.cuh"
#include "kernels/trace/step.cuh"
#include "kernels/transfers/transfers.h"

typedef struct {
    Resources resources;
    Route route;
    size_t n;
    int here, there;
    uint32_t *ping, *pong, *host;
} Table;

__global__ void serve(uint32_t *ball, size_t n) {
    if (thread_index() < n)
        ball[thread_index()] = hash32((uint32_t)thread_index());
}

__global__ void add_one(uint32_t *ball, size_t n) {
    if (thread_index() < n)
        ball[thread_index()]++;
}

// Without peer access, the driver takes a direct copy through the host by itself.
static bool allow_access(int from, int to, Error *error) {
    int possible = 0;
    CUDA_TRY(cudaSetDevice(from));
    if (from != to)
        CUDA_TRY(cudaDeviceCanAccessPeer(&possible, from, to));
    cudaError_t status = possible ? cudaDeviceEnablePeerAccess(to, 0) : cudaSuccess;
    if (status == cudaErrorPeerAccessAlreadyEnabled)
        return cudaGetLastError() == status;
    return cuda_ok(status, "cudaDeviceEnablePeerAccess", error);
}

static bool prepare(Table *t, Error *error) {
    int count;
    CUDA_TRY(cudaGetDeviceCount(&count));
    CUDA_TRY(cudaGetDevice(&t->here));
    t->there = (t->here + 1) % count;
    return allow_access(t->there, t->here, error) && device_has_room((double)t->n * sizeof *t->pong, error) &&
           resources_allocate(&t->resources, OWNED_DEVICE, &t->pong, t->n, error) &&
           allow_access(t->here, t->there, error) &&
           resources_allocate(&t->resources, OWNED_DEVICE, &t->ping, t->n, error) &&
           resources_allocate(&t->resources, OWNED_PINNED, &t->host, t->n, error);
}

static void *open_table(Route route, size_t n, Error *error) {
    double bytes = (double)n * sizeof(uint32_t);
    Table *t = (Table *)resources_open(sizeof *t, bytes, bytes, error);
    if (!t)
        return NULL;
    t->route = route;
    t->n = n;
    return resources_if_ready(t, prepare(t, error));
}

static bool finish_on(int gpu, Error *error) {
    CUDA_TRY(cudaSetDevice(gpu));
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaStreamSynchronize(cudaStreamLegacy));
    return true;
}

static bool reset(void *resources, Error *error) {
    Table *t = (Table *)resources;
    CUDA_TRY(cudaSetDevice(t->there));
    CUDA_TRY(cudaMemset(t->pong, 0xff, t->n * sizeof *t->pong));
    if (!finish_on(t->there, error))
        return false;
    CUDA_TRY(cudaSetDevice(t->here));
    serve<<<blocks_for(t->n, 256), 256>>>(t->ping, t->n);
    return finish_on(t->here, error);
}

static bool pass(Table *t, uint32_t *to, const uint32_t *from, Error *error) {
    size_t bytes = t->n * sizeof *to;
    uint32_t *host = t->host;
    if (t->route == ROUTE_PEER_BUFFERED) {
        step_host(SPAN_TO_CPU, "to the host");
        CUDA_TRY(cudaMemcpy(host, from, bytes, cudaMemcpyDeviceToHost));
        step_host(SPAN_TO_GPU, "to the other GPU");
        CUDA_TRY(cudaMemcpy(to, host, bytes, cudaMemcpyHostToDevice));
    } else {
        step_host(SPAN_PEER, "GPU to GPU");
        CUDA_TRY(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    }
    return finish_on(t->here, error) && finish_on(t->there, error); // a copy between devices may return early
}

static bool rally(Table *t, double ms[TRIP_PHASES], Error *error) {
    double start = host_now_ms();
    if (!pass(t, t->pong, t->ping, error))
        return false;
    double arrived = host_now_ms();
    step_host(SPAN_KERNEL, "add one");
    note_launch("add_one", (const void *)add_one, 256);
    add_one<<<blocks_for(t->n, 256), 256>>>(t->pong, t->n);
    if (!finish_on(t->there, error))
        return false;
    double added = host_now_ms();
    if (!pass(t, t->ping, t->pong, error))
        return false;
    double back = host_now_ms();
    ms[TRIP_WHOLE] = back - start;
    ms[TRIP_UP] = arrived - start;
    ms[TRIP_KERNEL] = added - arrived;
    ms[TRIP_DOWN] = back - added;
    return true;
}

static bool trip(void *resources, double ms[TRIP_PHASES], Error *error) {
    bool done = rally((Table *)resources, ms, error);
    step_end();
    return done && device_enter(error);
}

static bool check(void *resources, bool *ok, Error *error) {
    Table *t = (Table *)resources;
    CUDA_TRY(cudaMemcpy(t->host, t->ping, t->n * sizeof *t->host, cudaMemcpyDeviceToHost));
    *ok = ping_pong_is_right(t->host, t->n);
    return true;
}

const TripKernels ping_pong_kernels = {open_table, reset, trip, check};
