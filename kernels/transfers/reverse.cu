// One round trip: up, reverse, down.
#include "base/host.h"
#include "kernels/device/resources.cuh"
#include "kernels/trace/step.cuh"
#include "kernels/transfers/transfers.h"

typedef struct {
    Resources resources;
    Route route;
    size_t n;
    float *host_in, *host_out, *in, *out;
    cudaEvent_t marks[TRIP_PHASES];
} Reversal;

__global__ void reverse(const float *__restrict__ in, float *__restrict__ out, size_t n) {
    size_t i = thread_index();
    if (i < n)
        out[i] = in[n - 1 - i];
}

static bool prepare(Reversal *r, Error *error) {
    Resources *resources = &r->resources;
    OwnedKind host = r->route == ROUTE_PAGEABLE ? OWNED_PAGEABLE : OWNED_PINNED;
    if (!resources_allocate(resources, host, &r->host_in, r->n, error) ||
        !resources_allocate(resources, host, &r->host_out, r->n, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &r->in, r->n, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &r->out, r->n, error))
        return false;
    for (cudaEvent_t &mark : r->marks)
        if (!resources_own(resources, OWNED_EVENT, (void **)&mark, 0, error))
            return false;
    for (size_t i = 0; i < r->n; i++)
        r->host_in[i] = reversal_input(i);
    return true;
}

static void *open_reversal(Route route, size_t n, Error *error) {
    double bytes = 2.0 * sizeof(float) * (double)n;
    Reversal *r = (Reversal *)resources_open(sizeof *r, bytes, bytes, error);
    if (!r)
        return NULL;
    r->route = route;
    r->n = n;
    return resources_if_ready(r, prepare(r, error));
}

static bool reset(void *resources, Error *error) {
    Reversal *r = (Reversal *)resources;
    size_t bytes = r->n * sizeof(float);
    CUDA_TRY(cudaMemsetAsync(r->in, 0xff, bytes, r->resources.stream));
    CUDA_TRY(cudaMemsetAsync(r->out, 0xff, bytes, r->resources.stream));
    CUDA_TRY(cudaMemcpyAsync(r->host_out, r->out, bytes, cudaMemcpyDeviceToHost, r->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(r->resources.stream));
    return true;
}

static bool queue_copied(Reversal *r, Error *error) {
    float *in = r->in, *out = r->out, *host_in = r->host_in, *host_out = r->host_out;
    size_t n = r->n, bytes = n * sizeof(float);
    cudaStream_t s = r->resources.stream;
    step_on(s, SPAN_TO_GPU, "upload");
    CUDA_TRY(cudaMemcpyAsync(in, host_in, bytes, cudaMemcpyDefault, s));
    CUDA_TRY(cudaEventRecord(r->marks[TRIP_UP], s));
    step_on(s, SPAN_KERNEL, "reverse");
    reverse<<<blocks_for(n, 256), 256, 0, s>>>(in, out, n);
    CUDA_TRY(cudaEventRecord(r->marks[TRIP_KERNEL], s));
    step_on(s, SPAN_TO_CPU, "download");
    CUDA_TRY(cudaMemcpyAsync(host_out, out, bytes, cudaMemcpyDefault, s));
    CUDA_TRY(cudaEventRecord(r->marks[TRIP_DOWN], s));
    return true;
}

static bool queue_mapped(Reversal *r, Error *error) {
    float *host_in = r->host_in, *host_out = r->host_out;
    size_t n = r->n;
    cudaStream_t s = r->resources.stream;
    step_on(s, SPAN_KERNEL, "reverse, across the link");
    reverse<<<blocks_for(n, 256), 256, 0, s>>>(host_in, host_out, n);
    CUDA_TRY(cudaEventRecord(r->marks[TRIP_KERNEL], s));
    return true;
}

static bool timed_trip(Reversal *r, double ms[TRIP_PHASES], Error *error) {
    bool mapped = r->route == ROUTE_MAPPED;
    note_launch("reverse", (const void *)reverse, 256);
    double start = host_now_ms();
    CUDA_TRY(cudaEventRecord(r->marks[0], r->resources.stream));
    if (!(mapped ? queue_mapped : queue_copied)(r, error) || !step_wait(r->resources.stream, error))
        return false;
    ms[TRIP_WHOLE] = host_now_ms() - start;
    for (int phase = TRIP_UP; phase < TRIP_PHASES; phase++) {
        float elapsed = 0;
        if (!mapped || phase == TRIP_KERNEL)
            CUDA_TRY(cudaEventElapsedTime(&elapsed, r->marks[mapped ? 0 : phase - 1], r->marks[phase]));
        ms[phase] = elapsed;
    }
    return true;
}

static bool trip(void *resources, double ms[TRIP_PHASES], Error *error) {
    bool done = timed_trip((Reversal *)resources, ms, error);
    step_end();
    return done;
}

static bool check(void *resources, bool *ok, Error *) {
    const Reversal *r = (const Reversal *)resources;
    *ok = reversal_is_right(r->host_out, r->n);
    return true;
}

const TripKernels reverse_kernels = {open_reversal, reset, trip, check};
