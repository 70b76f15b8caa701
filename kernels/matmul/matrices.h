// The matrices that every way of multiplying gets, the judge of its product, and the size that it can afford.
#pragma once

#include "base/error.h"

C_API_BEGIN

enum { MATRIX_A, MATRIX_B, MAX_MATRIX_SIDE = 32768 };

// Uniform in (-1, 1).
SHARED float matrix_entry(int which, int row, int column) {
    uint32_t bits = hash32(hash32((uint32_t)(2 * row + which)) + (uint32_t)column);
    return (float)((int)(bits >> 8 | 1) - (1 << 23)) * 0x1p-23f;
}

// These rows of an n × n matrix, unpadded.
void matrix_fill(float *rows, int which, int n, int first_row, int row_count);

// Sums over some entries of a product, so that those of several ranks can be added.
typedef struct {
    double squared_error, squared_size;
    double bad_rows;
} ProductCheck;

// Against double precision: the error of every entry, or of a sample where there are many; and, through a
// product with a random vector, whether any entry of a row is off or unwritten.
ProductCheck product_check(const float *rows, int n, int first_row, int row_count);

// Relative, in the Frobenius norm.
double product_error(ProductCheck check);
bool product_is_right(ProductCheck check);

SHARED double gflop_per_s(double n, double ms) {
    return 2 * n * n * n / ms / 1e6;
}

enum { LONGEST_MULTIPLY_MS = 300, LONGEST_KERNEL_MS = 100 };

typedef bool TimeMultiply(void *context, int n, double *ms, Error *error);

// The largest size up to `wanted` that takes about `limit_ms` at most, found by trying smaller ones.
// With PETALSCOPE_FULL_SIZE set, it is `wanted`.
bool fit_multiply(TimeMultiply *time, void *context, int wanted, double limit_ms, int *fitted, Error *error);

// cpu.c. `order` may be NULL; if not, it gets each row's place in the order of finishing.
void multiply_by_loops(const float *a, const float *b, float *c, int n, bool threaded, unsigned *order);

// blas.c: OpenBLAS, opened at first use. The first says why it is not to be had, or is NULL.
const char *blas_why_unavailable(void);
int blas_threads(int wanted); // 0 leaves the count as it is

// C (m × n) = A (m × k, rows n apart) × B (k × n), plus C itself if `add`.
void blas_multiply(const float *a, const float *b, float *c, int m, int n, int k, bool add);

C_API_END
