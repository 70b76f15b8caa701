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

// The whole matrix, rounded to FP16: the bits of each entry.
void matrix_fill_halves(uint16_t *halves, int which, int n);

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

// For a whole product of the matrices in FP16. It must be the product of the rounded entries, whose error
// goes into `exact_error`. `error` is against the floats, so it includes what rounding them has cost.
Check half_product_verdict(const float *c, int n);

SHARED double gflop_per_s(double n, double ms) {
    return 2 * n * n * n / ms / 1e6;
}

C_API_END
