// petalscope rung
// place:   110
// label:   cublas
// summary: NVIDIA's own library, as the one to beat
// why:     NVIDIA's library picks a tuned kernel to suit the size. Asked for full floats, it
//          uses no tensor cores.
// group:   GPU, kernel alone
// ignores: ranks tile
// rival:   tuned
// needs:   library
// adapter: cublas
// counter: fma_share shared_loads
// picture: library

// cublasSgemm is in <cublas_v2.h>, and links with -lcublas. Make its handle once:
//     cublasHandle_t handle;
//     cublasCreate(&handle);
// It works out C = alpha × A × B + beta × C, in full FP32, on matrices that are on the GPU.
// Their rows are `pitch` floats apart.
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
