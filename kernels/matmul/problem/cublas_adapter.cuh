// For a rung that calls cuBLAS. That takes any size, so here `n` is without the padding, and `pitch` with it.
#include "kernels/matmul/problem/cublas_library.cuh"
#include "kernels/matmul/problem/on_gpu.cuh"

namespace {
namespace rung_file {
#include RUNG_FILE

bool launch(const GpuMatrices &given, const Run *, Error *error) {
    const RungInput *a = (const RungInput *)given.a.device, *b = (const RungInput *)given.b.device;
    float *c = (float *)given.c.device;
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
REGISTER_RUNG(&RUNG_PROBLEM, &rung)
