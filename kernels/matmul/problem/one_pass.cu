// cuBLAS, allowed to cut the floats to TF32 and to multiply them in one pass. It is no rung, since it is less
// exact than the floats that it is given. It only puts that precision on the chart.
#include "kernels/matmul/problem/cublas_library.cuh"
#include "kernels/matmul/problem/on_gpu.cuh"

static bool launch(const GpuMatrices &m, const Run *, Error *error) {
    const float alpha = 1, beta = 0;
    cublasHandle_t handle = cublas_open(error);
    if (!handle)
        return false;
    cublasSetStream(handle, m.resources.stream);
    cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, m.n, m.n, m.n, &alpha, m.b.device, CUDA_R_32F, m.padded,
                 m.a.device, CUDA_R_32F, m.padded, &beta, m.c.device, CUDA_R_32F, m.padded,
                 CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT);
    return cublas_calls_worked(error);
}

const void *one_tf32_pass(void) {
    static const GpuRung rung = {launch};
    return &rung;
}
