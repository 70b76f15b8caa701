// petalscope rung
// place:   114
// label:   cublas-half
// summary: NVIDIA's library, on the same 16-bit inputs
// why:     Given FP16 inputs, NVIDIA's library uses the tensor cores too. Its sums are floats,
//          as ours are.
// group:   GPU, 16-bit inputs
// ignores: ranks tile
// needs:   library tensor-cores
// inputs:  FP16
// adapter: cublas
// counter: tensor_share l2_bytes
// picture: library

#include <cuda_fp16.h>

// cublasGemmEx takes a type for each matrix, and one for the sums. As with cublasSgemm, it
// reads a matrix column by column, so it is given B first and A second.
void multiply(const half *a, const half *b, float *c, int n, int pitch, cublasHandle_t handle,
              cudaStream_t stream) {
    float alpha = 1;
    float beta = 0;
    cublasSetStream(handle, stream);
    cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, b, CUDA_R_16F, pitch, a,
                 CUDA_R_16F, pitch, &beta, c, CUDA_R_32F, pitch, CUBLAS_COMPUTE_32F,
                 CUBLAS_GEMM_DEFAULT);
}
