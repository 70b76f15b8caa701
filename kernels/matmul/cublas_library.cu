// The peer. It is opened at first use, and one handle lasts as long as the program.
#include "kernels/matmul/gemm.cuh"

#if __has_include(<cublas_v2.h>) && CUDART_VERSION >= 11050 // for cublasGetStatusString

#include <cublas_v2.h>

#include "kernels/device/toolkit.cuh"

static struct {
    decltype(&::cublasCreate) cublasCreate;
    decltype(&::cublasSetStream) cublasSetStream;
    decltype(&::cublasSgemm) cublasSgemm;
    decltype(&::cublasGetStatusString) cublasGetStatusString;
} api;

static cublasHandle_t handle;

static bool cublas_ok(cublasStatus_t status, Error *error) {
    return status == CUBLAS_STATUS_SUCCESS || fail(error, "cuBLAS: %s", api.cublasGetStatusString(status));
}

static bool attach(Error *error) {
    Error cause;
    void *library = toolkit_open("cublas", &cause);
    if (!library)
        return refuse(error, "%s", cause.text);
    if (!TOOLKIT_FIND(library, api, cublasCreate) || !TOOLKIT_FIND(library, api, cublasSetStream) ||
        !TOOLKIT_FIND(library, api, cublasSgemm) || !TOOLKIT_FIND(library, api, cublasGetStatusString))
        return refuse(error, "this cuBLAS is too old");
    return cublas_ok(api.cublasCreate(&handle), error);
}

// cuBLAS reads by columns, where our C = A B is C' = B' A'. Its default maths for floats is full FP32.
bool cublas_multiply(const float *a, const float *b, float *c, int m, int n, int k, int pitch, bool add,
                     cudaStream_t stream, Error *error) {
    const float one = 1, keep = add;
    if (!(handle || attach(error)) || !cublas_ok(api.cublasSetStream(handle, stream), error))
        return false;
    cublasStatus_t status =
        api.cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, pitch, a, pitch, &keep, c, pitch);
    return cublas_ok(status, error);
}

#else

bool cublas_multiply(const float *, const float *, float *, int, int, int, int, bool, cudaStream_t,
                     Error *error) {
    return refuse(error, "built without cuBLAS's headers, of CUDA 11.5 or later");
}

#endif
