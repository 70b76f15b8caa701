#include "kernels/device/glib.cuh"

#include "base/host.h"
#include "kernels/matmul/problem/ring_on_gpu.cuh"

typedef struct {
    cudaEvent_t event;
    SpanKind kind;
} Mark;

static void drop_marks(void *resources) {
    GArray *marks = ((RingOnGpu *)resources)->marks;
    for (unsigned i = 0; i < marks->len; i++)
        CUDA_RELEASE(cudaEventDestroy(g_array_index(marks, Mark, i).event));
    g_array_unref(marks);
}

static bool allocate_pair(RingOnGpu *gpu, const Mode *mode, float **host, float **device, size_t count,
                          Error *error) {
    OwnedKind kind = mode_has(mode, "memory", "pageable") ? OWNED_PAGEABLE : OWNED_PINNED;
    return resources_allocate(&gpu->resources, kind, host, count, error) &&
           (mode_has(mode, "memory", "mapped") ||
            resources_allocate(&gpu->resources, OWNED_DEVICE, device, count, error));
}

static bool allocate(RingOnGpu *gpu, RingShare *share, const Mode *mode, Error *error) {
    size_t block = (size_t)share->most_rows * share->n;
    size_t own = (size_t)int_max(share->rows[share->rank], 1) * share->n;
    gpu->marks = g_array_new(false, false, sizeof(Mark));
    gpu->resources.on_close = drop_marks;
    for (int i = 0; i < RING_BLOCKS; i++)
        if (!allocate_pair(gpu, mode, &share->b[i], &gpu->b[i], block, error) ||
            !resources_own(&gpu->resources, OWNED_EVENT, (void **)&gpu->uploaded[i], 0, error) ||
            !resources_own(&gpu->resources, OWNED_EVENT, (void **)&gpu->multiplied[i], 0, error))
            return false;
    gpu->handle = cublas_open(error);
    return gpu->handle && allocate_pair(gpu, mode, &share->a, &gpu->a, own, error) &&
           allocate_pair(gpu, mode, &share->c, &gpu->c, own, error) &&
           resources_own(&gpu->resources, OWNED_STREAM, (void **)&gpu->copies, 0, error);
}

bool ring_allocate_on_gpu(RingShare *share, const Mode *mode, Error *error) {
    double bytes = (2.0 + RING_BLOCKS) * sizeof(float) * share->most_rows * share->n;
    RingOnGpu *gpu = (RingOnGpu *)resources_open(sizeof *gpu, bytes, bytes, error);
    share->gpu = resources_if_ready(gpu, gpu && allocate(gpu, share, mode, error));
    return share->gpu != NULL;
}

void ring_release_on_gpu(RingShare *share) {
    resources_close(share->gpu);
}

void ring_mark(RingShare *share, SpanKind kind, cudaStream_t stream) {
    RingOnGpu *gpu = (RingOnGpu *)share->gpu;
    if (gpu->marks_used == gpu->marks->len) {
        Mark added = {};
        if (cudaEventCreate(&added.event) != cudaSuccess)
            return;
        g_array_append_val(gpu->marks, added);
    }
    Mark *mark = &g_array_index(gpu->marks, Mark, gpu->marks_used++);
    mark->kind = kind;
    cudaEventRecord(mark->event, stream);
}

// `stop_ms` is when the event `stop` happened, since the run began.
static bool time_of(const RingOnGpu *gpu, unsigned mark, double stop_ms, double *ms, Error *error) {
    float before_stop;
    CUDA_TRY(
        cudaEventElapsedTime(&before_stop, g_array_index(gpu->marks, Mark, mark).event, gpu->resources.stop));
    *ms = stop_ms > before_stop ? stop_ms - before_stop : 0;
    return true;
}

// An event that the host waits for ties the GPU's clock to the host's. One at the start of the run would not,
// since it happens late while another rank has the GPU.
bool ring_add_gpu_spans(RingShare *share, Error *error) {
    const RingOnGpu *gpu = (RingOnGpu *)share->gpu;
    CUDA_TRY(cudaStreamSynchronize(gpu->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(gpu->copies));
    CUDA_TRY(cudaEventRecord(gpu->resources.stop, gpu->resources.stream));
    CUDA_TRY(cudaEventSynchronize(gpu->resources.stop));
    double stop_ms = host_now_ms() - share->began_ms;
    for (unsigned i = 0; i + 1 < gpu->marks_used; i += 2) {
        RingSpan span = {g_array_index(gpu->marks, Mark, i).kind};
        if (!time_of(gpu, i, stop_ms, &span.start_ms, error) ||
            !time_of(gpu, i + 1, stop_ms, &span.end_ms, error))
            return false;
        g_array_append_val(share->spans, span);
    }
    return true;
}
