// For a rung of petalscope-mpi that multiplies on the GPU, with cublasSgemm.
#include "kernels/matmul/problem/ring_calls.hpp"
#include "kernels/matmul/problem/ring_on_gpu.cuh"

template <typename Call> static auto timed_on_stream(SpanKind kind, cudaStream_t stream, Call call) {
    ring_mark(running_share, kind, stream);
    auto result = call();
    ring_mark(running_share, kind, stream);
    return result;
}

UNUSED static cudaError_t timed_copy(void *to, const void *from, size_t bytes, cudaMemcpyKind direction,
                                     cudaStream_t stream) {
    return timed_on_stream(direction == cudaMemcpyDeviceToHost ? SPAN_TO_CPU : SPAN_TO_GPU, stream,
                           [&] { return cudaMemcpyAsync(to, from, bytes, direction, stream); });
}

// With more ranks than rows, some blocks are empty.
template <typename... Rest>
static cublasStatus_t timed_sgemm(cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form,
                                  int m, int n, int k, Rest... rest) {
    if (n == 0 || k == 0)
        return CUBLAS_STATUS_SUCCESS;
    return timed_on_stream(SPAN_KERNEL, cublas_stream(),
                           [&] { return cublasSgemm(handle, a_form, b_form, m, n, k, rest...); });
}

#undef cublasSgemm
#define cublasSgemm timed_sgemm
#define cudaMemcpyAsync timed_copy

namespace {
namespace rung_file {
#include RUNG_FILE

// Its last function may also take any of these variables.
bool run(RingShare *share, Error *error) {
    DECLARE_SHARE(share);
    RingOnGpu *gpu = (RingOnGpu *)share->gpu;
    UNUSED float *gpu_a = gpu->a, **gpu_b = gpu->b, *gpu_c = gpu->c;
    UNUSED cudaStream_t stream = gpu->resources.stream, copies = gpu->copies;
    UNUSED cudaEvent_t *uploaded = gpu->uploaded, *multiplied = gpu->multiplied;
    UNUSED cublasHandle_t handle = gpu->handle;
    running_share = share;
    gpu->marks_used = 0;
    RUNG_CALL;
    return cuda_ok(cudaGetLastError(), RUNG_FILE, error) && cublas_calls_worked(error);
}
} // namespace rung_file
} // namespace

static const RingRung rung = {ring_allocate_on_gpu, ring_release_on_gpu, rung_file::run, ring_add_gpu_spans};
REGISTER_RUNG(NULL, &rung)
