// The matrices that every way of multiplying gets, and the check of its product.
#pragma once

#include "kernels/rungs/problem.h"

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
Check product_verdict(ProductCheck check);

SHARED double gflop_per_s(double n, double ms) {
    return 2 * n * n * n / ms / 1e6;
}

C_API_END
