// A rank's local multiply through cuBLAS, from three kinds of host memory.
#include "kernels/device/glib.cuh"

#include "kernels/matmul/gemm.cuh"
#include "kernels/matmul/ring.h"

typedef struct {
    Resources resources;
    RingShare host;
    float *a, *c, *blocks[RING_BLOCKS]; // on the GPU, unless the host's are mapped
    cudaStream_t copies;
    cudaEvent_t uploaded[RING_BLOCKS], multiplied[RING_BLOCKS];
    GArray *marks; // two events a span, kept from run to run
    GArray *spans;
} Rank;

static void drop_marks(void *resources) {
    Rank *r = (Rank *)resources;
    for (unsigned i = 0; i < r->marks->len; i++)
        CUDA_RELEASE(cudaEventDestroy(g_array_index(r->marks, cudaEvent_t, i)));
    g_array_unref(r->marks);
    g_array_unref(r->spans);
}

static bool allocate_pair(Rank *r, float **host, float **device, int rows, Error *error) {
    size_t count = (size_t)int_max(rows, 1) * r->host.n;
    if (!resources_allocate(&r->resources, r->host.mode == RING_COPY ? OWNED_PAGEABLE : OWNED_PINNED, host,
                            count, error))
        return false;
    *device = *host;
    return r->host.mode == RING_MAPPED ||
           resources_allocate(&r->resources, OWNED_DEVICE, device, count, error);
}

static bool allocate(Rank *r, Error *error) {
    r->marks = g_array_new(false, false, sizeof(cudaEvent_t));
    r->spans = g_array_new(false, false, sizeof(RingSpan));
    r->resources.on_close = drop_marks;
    for (int i = 0; i < RING_BLOCKS; i++)
        if (!allocate_pair(r, &r->host.blocks[i], &r->blocks[i], r->host.most_rows, error) ||
            !resources_own(&r->resources, OWNED_EVENT, (void **)&r->uploaded[i], 0, error) ||
            !resources_own(&r->resources, OWNED_EVENT, (void **)&r->multiplied[i], 0, error))
            return false;
    return allocate_pair(r, &r->host.a, &r->a, r->host.rows, error) &&
           allocate_pair(r, &r->host.c, &r->c, r->host.rows, error) &&
           resources_own(&r->resources, OWNED_STREAM, (void **)&r->copies, 0, error);
}

static void *open_rank(RingShare *share, Error *error) {
    double bytes = (2.0 + RING_BLOCKS) * sizeof(float) * share->most_rows * share->n;
    Rank *r = (Rank *)resources_open(sizeof *r, bytes, bytes, error);
    if (!r)
        return NULL;
    r->host = *share;
    bool ready = allocate(r, error);
    *share = r->host;
    return resources_if_ready(r, ready);
}

static bool mark(Rank *r, unsigned index, cudaStream_t stream, Error *error) {
    if (index == r->marks->len) {
        cudaEvent_t event;
        CUDA_TRY(cudaEventCreate(&event));
        g_array_append_val(r->marks, event);
    }
    CUDA_TRY(cudaEventRecord(g_array_index(r->marks, cudaEvent_t, index), stream));
    return true;
}

static bool span_begins(Rank *r, SpanKind kind, cudaStream_t stream, Error *error) {
    RingSpan span = {kind};
    g_array_append_val(r->spans, span);
    return mark(r, 2 * r->spans->len - 2, stream, error);
}

static bool span_ends(Rank *r, cudaStream_t stream, Error *error) {
    return mark(r, 2 * r->spans->len - 1, stream, error);
}

// Mapped memory needs none.
static bool copy_rows(Rank *r, SpanKind kind, float *to, const float *from, int rows, cudaStream_t stream,
                      Error *error) {
    return to == from ||
           (span_begins(r, kind, stream, error) &&
            cuda_ok(cudaMemcpyAsync(to, from, sizeof(float) * rows * r->host.n, cudaMemcpyDefault, stream),
                    "cudaMemcpyAsync", error) &&
            span_ends(r, stream, error));
}

static bool begin(void *resources, Error *error) {
    Rank *r = (Rank *)resources;
    g_array_set_size(r->spans, 0);
    CUDA_TRY(cudaEventRecord(r->resources.start, r->copies));
    return copy_rows(r, SPAN_TO_GPU, r->a, r->host.a, r->host.rows, r->copies, error);
}

static bool multiply(void *resources, int block, int first, int count, bool add, Error *error) {
    Rank *r = (Rank *)resources;
    cudaStream_t copies = r->copies, kernels = r->resources.stream;
    int n = r->host.n;
    CUDA_TRY(cudaStreamWaitEvent(copies, r->multiplied[block]));
    if (!copy_rows(r, SPAN_TO_GPU, r->blocks[block], r->host.blocks[block], count, copies, error))
        return false;
    CUDA_TRY(cudaEventRecord(r->uploaded[block], copies));
    CUDA_TRY(cudaStreamWaitEvent(kernels, r->uploaded[block]));
    if (!span_begins(r, SPAN_KERNEL, kernels, error) ||
        !cublas_multiply(r->a + first, r->blocks[block], r->c, r->host.rows, n, count, n, add, kernels,
                         error) ||
        !span_ends(r, kernels, error))
        return false;
    CUDA_TRY(cudaEventRecord(r->multiplied[block], kernels));
    if (r->host.mode != RING_PINNED) {
        CUDA_TRY(cudaStreamSynchronize(kernels));
    }
    return true;
}

static bool release(void *resources, int block, Error *error) {
    CUDA_TRY(cudaEventSynchronize(((Rank *)resources)->uploaded[block]));
    return true;
}

static bool finish(void *resources, const RingSpan **spans, int *count, Error *error) {
    Rank *r = (Rank *)resources;
    if (!copy_rows(r, SPAN_TO_CPU, r->host.c, r->c, r->host.rows, r->resources.stream, error))
        return false;
    CUDA_TRY(cudaStreamSynchronize(r->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(r->copies));
    for (unsigned i = 0; i < 2 * r->spans->len; i++) {
        RingSpan *span = &g_array_index(r->spans, RingSpan, i / 2);
        float ms;
        CUDA_TRY(cudaEventElapsedTime(&ms, r->resources.start, g_array_index(r->marks, cudaEvent_t, i)));
        *(i % 2 ? &span->end_ms : &span->start_ms) = ms > 0 ? ms : 0;
    }
    *spans = (const RingSpan *)r->spans->data;
    *count = (int)r->spans->len;
    return true;
}

const RingKernels ring_kernels = {open_rank, begin, multiply, release, finish};
