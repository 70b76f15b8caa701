// petalscope rung
// place:   110
// label:   cuBLAS
// summary: NVIDIA's library in FP32, as the peer
// why:     cuBLAS picks among kernels tuned for each GPU and shape. In FP32 it leaves the
//          tensor cores alone.
// group:   CUDA
// ignores: ranks
// rival:   tuned
// needs:   library
// adapter: cublas

// cublasSgemm is in <cublas_v2.h>, and cublasCreate makes its handle. It works out
// C = alpha × A × B + beta × C, in full FP32. The rows of each matrix are `pitch` floats apart.
//
// cuBLAS reads a matrix column by column, so it sees ours transposed. Transposing a product
// swaps its factors, so it is given B first and A second.
void multiply(const float *a, const float *b, float *c, int n, int pitch, cublasHandle_t handle,
              cudaStream_t stream) {
    float alpha = 1;
    float beta = 0;
    cublasSetStream(handle, stream);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, b, pitch, a, pitch, &beta, c,
                pitch);
}
