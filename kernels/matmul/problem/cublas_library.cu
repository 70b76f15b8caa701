// Functions with cuBLAS's own names, which pass each call on to the library. One thread measures at a time.
#include "kernels/matmul/problem/cublas_library.cuh"

static cudaStream_t current_stream;

cudaStream_t cublas_stream(void) {
    return current_stream;
}

#ifdef HAVE_CUBLAS

#include "kernels/device/toolkit.cuh"

// The header has a second cublasGemmEx for old programs, so the type must be spelt out.
typedef cublasStatus_t GemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                              const void *, const void *, cudaDataType, int, const void *, cudaDataType, int,
                              const void *, void *, cudaDataType, int, cublasComputeType_t, cublasGemmAlgo_t);

static struct {
    GemmEx *cublasGemmEx;
    decltype(&::cublasCreate) cublasCreate;
    decltype(&::cublasSetStream) cublasSetStream;
    decltype(&::cublasSgemm) cublasSgemm;
    decltype(&::cublasGetStatusString) cublasGetStatusString;
} api;

static cublasStatus_t first_failure = CUBLAS_STATUS_SUCCESS;

static cublasStatus_t noted(cublasStatus_t status) {
    if (first_failure == CUBLAS_STATUS_SUCCESS)
        first_failure = status;
    return status;
}

bool cublas_calls_worked(Error *error) {
    cublasStatus_t status = first_failure;
    first_failure = CUBLAS_STATUS_SUCCESS;
    return status == CUBLAS_STATUS_SUCCESS || fail(error, "cuBLAS: %s", api.cublasGetStatusString(status));
}

static bool create(cublasHandle_t *handle, Error *error) {
    Error cause;
    void *library = toolkit_open("cublas", &cause);
    if (!library)
        return refuse(error, "%s", cause.text);
    api.cublasGemmEx = (GemmEx *)dlsym(library, "cublasGemmEx");
    if (!api.cublasGemmEx || !TOOLKIT_FIND(library, api, cublasCreate) ||
        !TOOLKIT_FIND(library, api, cublasSetStream) || !TOOLKIT_FIND(library, api, cublasSgemm) ||
        !TOOLKIT_FIND(library, api, cublasGetStatusString))
        return refuse(error, "this cuBLAS is too old");
    noted(api.cublasCreate(handle));
    return cublas_calls_worked(error);
}

cublasHandle_t cublas_open(Error *error) {
    static cublasHandle_t handle;
    if (!handle && !create(&handle, error))
        handle = NULL;
    return handle;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    current_stream = stream;
    return noted(api.cublasSetStream(handle, stream));
}

cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m,
                           int n, int k, const float *alpha, const float *a, int a_pitch, const float *b,
                           int b_pitch, const float *beta, float *c, int c_pitch) {
    return noted(
        api.cublasSgemm(handle, a_form, b_form, m, n, k, alpha, a, a_pitch, b, b_pitch, beta, c, c_pitch));
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m,
                            int n, int k, const void *alpha, const void *a, cudaDataType a_type, int a_pitch,
                            const void *b, cudaDataType b_type, int b_pitch, const void *beta, void *c,
                            cudaDataType c_type, int c_pitch, cublasComputeType_t sums,
                            cublasGemmAlgo_t algorithm) {
    return noted(api.cublasGemmEx(handle, a_form, b_form, m, n, k, alpha, a, a_type, a_pitch, b, b_type,
                                  b_pitch, beta, c, c_type, c_pitch, sums, algorithm));
}

#else

cublasHandle_t cublas_open(Error *error) {
    refuse(error, "built without cuBLAS's headers, of CUDA 11.5 or later");
    return NULL;
}

// With no handle, these are never called.
bool cublas_calls_worked(Error *) {
    return true;
}

cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t) {
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSgemm(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const float *,
                           const float *, int, const float *, int, const float *, float *, int) {
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const void *,
                            const void *, cudaDataType, int, const void *, cudaDataType, int, const void *,
                            void *, cudaDataType, int, cublasComputeType_t, cublasGemmAlgo_t) {
    return CUBLAS_STATUS_SUCCESS;
}

#endif
