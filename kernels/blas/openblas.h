// Stands in for <cblas.h>. OpenBLAS is opened at first use, and the build needs none of its files.
#pragma once

#include "base/portable.h"

C_API_BEGIN

// Opens it. NULL if that worked.
const char *blas_why_unavailable(void);

// The rest is for after that.
int blas_threads(int wanted); // 0 leaves the count as it is

enum { CblasRowMajor = 101, CblasColMajor = 102, CblasNoTrans = 111, CblasTrans = 112 };

void cblas_sgemm(int layout, int a_form, int b_form, int m, int n, int k, float alpha, const float *a,
                 int a_pitch, const float *b, int b_pitch, float beta, float *c, int c_pitch);

C_API_END
