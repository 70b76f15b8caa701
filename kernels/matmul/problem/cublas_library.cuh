// Lets a rung call cublasSetStream, cublasSgemm and cublasGemmEx, although cuBLAS is opened only at first
// use.
#pragma once

#include <cuda_runtime.h>

#include "base/error.h"

#if __has_include(<cublas_v2.h>) && CUDART_VERSION >= 11050 // for cublasGetStatusString
#define HAVE_CUBLAS
#include <cublas_v2.h>
#else // enough for the rungs to compile
typedef struct cublasContext *cublasHandle_t;
enum cublasStatus_t { CUBLAS_STATUS_SUCCESS };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };
enum cublasComputeType_t { CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F_FAST_TF32 };
enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT };
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m,
                           int n, int k, const float *alpha, const float *a, int a_pitch, const float *b,
                           int b_pitch, const float *beta, float *c, int c_pitch);
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m,
                            int n, int k, const void *alpha, const void *a, cudaDataType a_type, int a_pitch,
                            const void *b, cudaDataType b_type, int b_pitch, const void *beta, void *c,
                            cudaDataType c_type, int c_pitch, cublasComputeType_t sums,
                            cublasGemmAlgo_t algorithm);
#endif

// One handle lasts as long as the program. NULL where there is no cuBLAS.
cublasHandle_t cublas_open(Error *error);

// The stream that cublasSetStream was last given.
cudaStream_t cublas_stream(void);

// As cudaGetLastError: false if a call has failed since this was last asked.
bool cublas_calls_worked(Error *error);
