// An array goes to another GPU, which adds one to each element, and comes back.
#include "kernels/transfers/problem/ping_pong.cuh"

#include "kernels/device/resources.cuh"

typedef struct {
    Resources resources;
    int here, there;
    uint32_t *ping, *pong, *host;
} PeerBuffers;

static __global__ void fill_with_hashes(uint32_t *array, size_t n) {
    size_t i = thread_index();
    if (i < n)
        array[i] = hash32((uint32_t)i);
}

// Peer access outlasts the buffers, so it may be on already. That GPU is the current one afterwards.
static bool allow_access(const Run *run, int gpu, int peer, Error *error) {
    if (gpu != peer)
        ((const PingPongRung *)run->code)->enable_peer_access(gpu, peer);
    cudaError_t status = cudaGetLastError();
    if (status != cudaErrorPeerAccessAlreadyEnabled && !cuda_ok(status, "enable_peer_access", error))
        return false;
    CUDA_TRY(cudaSetDevice(gpu));
    return true;
}

static bool prepare(PeerBuffers *buffers, const Run *run, Error *error) {
    Resources *resources = &buffers->resources;
    size_t n = trip_size(run);
    int count;
    CUDA_TRY(cudaGetDeviceCount(&count));
    CUDA_TRY(cudaGetDevice(&buffers->here));
    buffers->there = (buffers->here + 1) % count;
    return allow_access(run, buffers->there, buffers->here, error) &&
           device_has_room((double)n * sizeof *buffers->pong, error) &&
           resources_allocate(resources, OWNED_DEVICE, &buffers->pong, n, error) &&
           allow_access(run, buffers->here, buffers->there, error) &&
           resources_allocate(resources, OWNED_DEVICE, &buffers->ping, n, error) &&
           resources_allocate(resources, OWNED_PINNED, &buffers->host, n, error);
}

static void *open_buffers(const Run *run, Error *error) {
    double bytes = (double)trip_size(run) * sizeof(uint32_t);
    PeerBuffers *buffers = (PeerBuffers *)resources_open(sizeof *buffers, bytes, bytes, error);
    return resources_if_ready(buffers, buffers && prepare(buffers, run, error));
}

static bool reset(void *context, const Run *run, Error *error) {
    PeerBuffers *buffers = (PeerBuffers *)context;
    size_t n = trip_size(run);
    CUDA_TRY(cudaSetDevice(buffers->there));
    CUDA_TRY(cudaMemset(buffers->pong, 0xff, n * sizeof *buffers->pong));
    CUDA_TRY(cudaStreamSynchronize(cudaStreamLegacy));
    CUDA_TRY(cudaSetDevice(buffers->here));
    fill_with_hashes<<<blocks_for(n, 256), 256>>>(buffers->ping, n);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaStreamSynchronize(cudaStreamLegacy));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *error) {
    PeerBuffers *buffers = (PeerBuffers *)context;
    const PingPongRung *rung = (const PingPongRung *)run->code;
    rung->call(buffers->ping, buffers->pong, buffers->host, trip_size(run), buffers->here, buffers->there);
    return device_enter(error);
}

static bool check(void *context, const Run *run, Check *result, Error *error) {
    PeerBuffers *buffers = (PeerBuffers *)context;
    size_t n = trip_size(run);
    CUDA_TRY(cudaMemcpy(buffers->host, buffers->ping, n * sizeof *buffers->host, cudaMemcpyDeviceToHost));
    result->ok = ping_pong_is_right(buffers->host, n);
    return true;
}

// The copies before the kernel are the way there, and those after it the way back.
static const Phase phases[] = {
    {"to the host", SPAN_TO_CPU, TRIP_UP},   {"to the other GPU", SPAN_TO_GPU, TRIP_UP},
    {"GPU to GPU", SPAN_PEER, TRIP_UP},      {"add one", SPAN_KERNEL, TRIP_KERNEL},
    {"to the host", SPAN_TO_CPU, TRIP_DOWN}, {"to the other GPU", SPAN_TO_GPU, TRIP_DOWN},
    {"GPU to GPU", SPAN_PEER, TRIP_DOWN},    {}};

const Problem ping_pong_round_trip = {.timing = TIMED_END_TO_END,
                                      .name = "add_one",
                                      .buffer_knobs = 1 << TRANSFERS_N,
                                      .buffers_per_mode = true,
                                      .open = open_buffers,
                                      .close = resources_close,
                                      .reset = reset,
                                      .run = call_rung,
                                      .check = check,
                                      .phases = phases};
