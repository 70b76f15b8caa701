// For a rung that calls cuBLAS. That takes any size, so here `n` is without the padding, and `pitch` with it.
#include "kernels/matmul/problem/cublas_library.cuh"
#include "kernels/matmul/problem/on_gpu.cuh"

namespace {
namespace rung_file {
#include RUNG_FILE

bool launch(const GpuMatrices &given, const Run *, Error *error) {
    const float *a = given.a.device, *b = given.b.device;
    float *c = given.c.device;
    UNUSED int n = given.n, pitch = given.padded;
    cudaStream_t stream = given.resources.stream;
    cublasHandle_t handle = cublas_open(error);
    if (!handle)
        return false;
    RUNG_CALL;
    return cublas_calls_worked(error);
}
} // namespace rung_file
} // namespace

static const GpuRung rung = {rung_file::launch};
REGISTER_RUNG(&multiply_on_gpu, &rung)
