// An array goes to another GPU, which adds one to each element, and comes back.
#include "kernels/device/rig.cuh"
#include "kernels/host/host.h"
#include "kernels/trace/step.cuh"
#include "kernels/transfers/transfers.h"

typedef struct {
    Rig rig;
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
static bool allow_access(int from, int to, Fault *fault) {
    int possible = 0;
    CUDA_TRY(cudaSetDevice(from));
    if (from != to)
        CUDA_TRY(cudaDeviceCanAccessPeer(&possible, from, to));
    cudaError_t status = possible ? cudaDeviceEnablePeerAccess(to, 0) : cudaSuccess;
    if (status == cudaErrorPeerAccessAlreadyEnabled)
        return cudaGetLastError() == status;
    return cuda_ok(status, "cudaDeviceEnablePeerAccess", fault);
}

static bool prepare(Table *t, Fault *fault) {
    int count;
    CUDA_TRY(cudaGetDeviceCount(&count));
    CUDA_TRY(cudaGetDevice(&t->here));
    t->there = (t->here + 1) % count;
    return allow_access(t->there, t->here, fault) && device_has_room((double)t->n * sizeof *t->pong, fault) &&
           rig_allocate(&t->rig, OWNED_DEVICE, &t->pong, t->n, fault) &&
           allow_access(t->here, t->there, fault) &&
           rig_allocate(&t->rig, OWNED_DEVICE, &t->ping, t->n, fault) &&
           rig_allocate(&t->rig, OWNED_PINNED, &t->host, t->n, fault);
}

static void *open_table(Route route, size_t n, Fault *fault) {
    double bytes = (double)n * sizeof(uint32_t);
    Table *t = (Table *)rig_open(sizeof *t, bytes, bytes, fault);
    if (!t)
        return NULL;
    t->route = route;
    t->n = n;
    return rig_if_ready(t, prepare(t, fault));
}

static bool finish_on(int gpu, Fault *fault) {
    CUDA_TRY(cudaSetDevice(gpu));
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaStreamSynchronize(cudaStreamLegacy));
    return true;
}

static bool reset(void *rig, Fault *fault) {
    Table *t = (Table *)rig;
    CUDA_TRY(cudaSetDevice(t->there));
    CUDA_TRY(cudaMemset(t->pong, 0xff, t->n * sizeof *t->pong));
    if (!finish_on(t->there, fault))
        return false;
    CUDA_TRY(cudaSetDevice(t->here));
    serve<<<blocks_for(t->n, 256), 256>>>(t->ping, t->n);
    return finish_on(t->here, fault);
}

static bool pass(Table *t, uint32_t *to, const uint32_t *from, Fault *fault) {
    size_t bytes = t->n * sizeof *to;
    uint32_t *host = t->host;
    if (t->route == ROUTE_PEER_BUFFERED) {
        // [peer-buffered]
        step_host(SPAN_TO_CPU, "to the host");
        CUDA_TRY(cudaMemcpy(host, from, bytes, cudaMemcpyDeviceToHost));
        step_host(SPAN_TO_GPU, "to the other GPU");
        CUDA_TRY(cudaMemcpy(to, host, bytes, cudaMemcpyHostToDevice));
        // [/peer-buffered]
    } else {
        // [peer-direct]
        step_host(SPAN_PEER, "GPU to GPU");
        CUDA_TRY(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
        // [/peer-direct]
    }
    return finish_on(t->here, fault) && finish_on(t->there, fault); // a copy between devices may return early
}

static bool rally(Table *t, double ms[TRIP_PHASES], Fault *fault) {
    double start = host_now_ms();
    if (!pass(t, t->pong, t->ping, fault))
        return false;
    double arrived = host_now_ms();
    step_host(SPAN_KERNEL, "add one");
    note_launch("add_one", (const void *)add_one, 256);
    add_one<<<blocks_for(t->n, 256), 256>>>(t->pong, t->n);
    if (!finish_on(t->there, fault))
        return false;
    double added = host_now_ms();
    if (!pass(t, t->ping, t->pong, fault))
        return false;
    double back = host_now_ms();
    ms[TRIP_WHOLE] = back - start;
    ms[TRIP_UP] = arrived - start;
    ms[TRIP_KERNEL] = added - arrived;
    ms[TRIP_DOWN] = back - added;
    return true;
}

static bool trip(void *rig, double ms[TRIP_PHASES], Fault *fault) {
    bool done = rally((Table *)rig, ms, fault);
    step_end();
    return done && device_enter(fault);
}

static bool check(void *rig, bool *ok, Fault *fault) {
    Table *t = (Table *)rig;
    CUDA_TRY(cudaMemcpy(t->host, t->ping, t->n * sizeof *t->host, cudaMemcpyDeviceToHost));
    *ok = ping_pong_is_right(t->host, t->n);
    return true;
}

const TripKernels ping_pong_kernels = {open_table, reset, trip, check};
