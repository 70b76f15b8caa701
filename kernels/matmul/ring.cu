// A rank's local multiply through cuBLAS, from three kinds of host memory.
#include "kernels/device/glib.cuh"

#include "kernels/matmul/gemm.cuh"
#include "kernels/matmul/ring.h"

typedef struct {
    Rig rig;
    RingShare host;
    float *a, *c, *blocks[RING_BLOCKS]; // on the GPU, unless the host's are mapped
    cudaStream_t copies;
    cudaEvent_t uploaded[RING_BLOCKS], multiplied[RING_BLOCKS];
    GArray *marks; // two events a span, kept from run to run
    GArray *spans;
} Rank;

static void drop_marks(void *rig) {
    Rank *r = (Rank *)rig;
    for (unsigned i = 0; i < r->marks->len; i++)
        CUDA_RELEASE(cudaEventDestroy(g_array_index(r->marks, cudaEvent_t, i)));
    g_array_unref(r->marks);
    g_array_unref(r->spans);
}

static bool allocate_pair(Rank *r, float **host, float **device, int rows, Fault *fault) {
    size_t count = (size_t)int_max(rows, 1) * r->host.n;
    if (!rig_allocate(&r->rig, r->host.mode == RING_COPY ? OWNED_PAGEABLE : OWNED_PINNED, host, count, fault))
        return false;
    // [mpi-mapped]
    *device = *host;
    // [/mpi-mapped]
    return r->host.mode == RING_MAPPED || rig_allocate(&r->rig, OWNED_DEVICE, device, count, fault);
}

static bool allocate(Rank *r, Fault *fault) {
    r->marks = g_array_new(false, false, sizeof(cudaEvent_t));
    r->spans = g_array_new(false, false, sizeof(RingSpan));
    r->rig.on_close = drop_marks;
    for (int i = 0; i < RING_BLOCKS; i++)
        if (!allocate_pair(r, &r->host.blocks[i], &r->blocks[i], r->host.most_rows, fault) ||
            !rig_own(&r->rig, OWNED_EVENT, (void **)&r->uploaded[i], 0, fault) ||
            !rig_own(&r->rig, OWNED_EVENT, (void **)&r->multiplied[i], 0, fault))
            return false;
    return allocate_pair(r, &r->host.a, &r->a, r->host.rows, fault) &&
           allocate_pair(r, &r->host.c, &r->c, r->host.rows, fault) &&
           rig_own(&r->rig, OWNED_STREAM, (void **)&r->copies, 0, fault);
}

static void *open_rank(RingShare *share, Fault *fault) {
    double bytes = (2.0 + RING_BLOCKS) * sizeof(float) * share->most_rows * share->n;
    Rank *r = (Rank *)rig_open(sizeof *r, bytes, bytes, fault);
    if (!r)
        return NULL;
    r->host = *share;
    bool ready = allocate(r, fault);
    *share = r->host;
    return rig_if_ready(r, ready);
}

static bool mark(Rank *r, unsigned index, cudaStream_t stream, Fault *fault) {
    if (index == r->marks->len) {
        cudaEvent_t event;
        CUDA_TRY(cudaEventCreate(&event));
        g_array_append_val(r->marks, event);
    }
    CUDA_TRY(cudaEventRecord(g_array_index(r->marks, cudaEvent_t, index), stream));
    return true;
}

static bool span_begins(Rank *r, SpanKind kind, cudaStream_t stream, Fault *fault) {
    RingSpan span = {kind};
    g_array_append_val(r->spans, span);
    return mark(r, 2 * r->spans->len - 2, stream, fault);
}

static bool span_ends(Rank *r, cudaStream_t stream, Fault *fault) {
    return mark(r, 2 * r->spans->len - 1, stream, fault);
}

// Mapped memory needs none.
static bool copy_rows(Rank *r, SpanKind kind, float *to, const float *from, int rows, cudaStream_t stream,
                      Fault *fault) {
    return to == from ||
           (span_begins(r, kind, stream, fault) &&
            cuda_ok(cudaMemcpyAsync(to, from, sizeof(float) * rows * r->host.n, cudaMemcpyDefault, stream),
                    "cudaMemcpyAsync", fault) &&
            span_ends(r, stream, fault));
}

static bool begin(void *rig, Fault *fault) {
    Rank *r = (Rank *)rig;
    g_array_set_size(r->spans, 0);
    CUDA_TRY(cudaEventRecord(r->rig.start, r->copies));
    return copy_rows(r, SPAN_TO_GPU, r->a, r->host.a, r->host.rows, r->copies, fault);
}

static bool multiply(void *rig, int block, int first, int count, bool add, Fault *fault) {
    Rank *r = (Rank *)rig;
    cudaStream_t copies = r->copies, kernels = r->rig.stream;
    int n = r->host.n;
    // [mpi-copy mpi-mapped mpi-pinned]
    CUDA_TRY(cudaStreamWaitEvent(copies, r->multiplied[block]));
    if (!copy_rows(r, SPAN_TO_GPU, r->blocks[block], r->host.blocks[block], count, copies, fault))
        return false;
    CUDA_TRY(cudaEventRecord(r->uploaded[block], copies));
    CUDA_TRY(cudaStreamWaitEvent(kernels, r->uploaded[block]));
    if (!span_begins(r, SPAN_KERNEL, kernels, fault) ||
        !cublas_multiply(r->a + first, r->blocks[block], r->c, r->host.rows, n, count, n, add, kernels,
                         fault) ||
        !span_ends(r, kernels, fault))
        return false;
    CUDA_TRY(cudaEventRecord(r->multiplied[block], kernels));
    // [/mpi-copy mpi-mapped mpi-pinned]
    if (r->host.mode != RING_PINNED) {
        // [mpi-copy mpi-mapped]
        CUDA_TRY(cudaStreamSynchronize(kernels));
        // [/mpi-copy mpi-mapped]
    }
    return true;
}

static bool release(void *rig, int block, Fault *fault) {
    CUDA_TRY(cudaEventSynchronize(((Rank *)rig)->uploaded[block]));
    return true;
}

static bool finish(void *rig, const RingSpan **spans, int *count, Fault *fault) {
    Rank *r = (Rank *)rig;
    if (!copy_rows(r, SPAN_TO_CPU, r->host.c, r->c, r->host.rows, r->rig.stream, fault))
        return false;
    CUDA_TRY(cudaStreamSynchronize(r->rig.stream));
    CUDA_TRY(cudaStreamSynchronize(r->copies));
    for (unsigned i = 0; i < 2 * r->spans->len; i++) {
        RingSpan *span = &g_array_index(r->spans, RingSpan, i / 2);
        float ms;
        CUDA_TRY(cudaEventElapsedTime(&ms, r->rig.start, g_array_index(r->marks, cudaEvent_t, i)));
        *(i % 2 ? &span->end_ms : &span->start_ms) = ms > 0 ? ms : 0;
    }
    *spans = (const RingSpan *)r->spans->data;
    *count = (int)r->spans->len;
    return true;
}

const RingKernels ring_kernels = {open_rank, begin, multiply, release, finish};
