#include "kernels/matmul/problem/matrices.h"

#include <glib.h>
#include <math.h>

enum { SAMPLES = 4096 };

static const double tolerance = 1e-5;

void matrix_fill(float *rows, int which, int n, int first_row, int row_count) {
    for (int row = 0; row < row_count; row++)
        for (int column = 0; column < n; column++)
            rows[(size_t)row * n + column] = matrix_entry(which, first_row + row, column);
}

static void add_entry(ProductCheck *check, float found, int n, int row, int column) {
    double exact = 0;
    for (int k = 0; k < n; k++)
        exact += (double)matrix_entry(MATRIX_A, row, k) * matrix_entry(MATRIX_B, k, column);
    check->squared_error += (found - exact) * (found - exact);
    check->squared_size += exact * exact;
}

static double sign_of(int i) {
    return hash32((uint32_t)~i) & 1 ? 1 : -1;
}

// Freivalds's test. A row's rounding adds up to about its error times n / 3; one lost term is about 1 / 4.
static int count_bad_rows(const float *rows, int n, int first_row, int row_count) {
    g_autofree double *signs = g_new(double, n), *mixed = g_new0(double, n);
    for (int i = 0; i < n; i++)
        signs[i] = sign_of(i);
    for (int k = 0; k < n; k++)
        for (int column = 0; column < n; column++)
            mixed[k] += matrix_entry(MATRIX_B, k, column) * signs[column];
    int bad = 0;
    for (int row = 0; row < row_count; row++) {
        double miss = 0;
        for (int i = 0; i < n; i++)
            miss +=
                rows[(size_t)row * n + i] * signs[i] - matrix_entry(MATRIX_A, first_row + row, i) * mixed[i];
        bad += !(fabs(miss) <= tolerance * n);
    }
    return bad;
}

ProductCheck product_check(const float *rows, int n, int first_row, int row_count) {
    ProductCheck check = {.bad_rows = count_bad_rows(rows, n, first_row, row_count)};
    size_t entries = (size_t)row_count * n;
    for (size_t i = 0; i < MIN(entries, SAMPLES); i++) {
        size_t at = entries <= SAMPLES ? i : hash32((uint32_t)i) % entries;
        add_entry(&check, rows[at], n, first_row + (int)(at / n), (int)(at % n));
    }
    return check;
}

double product_error(ProductCheck check) {
    return sqrt(check.squared_error / check.squared_size);
}

bool product_is_right(ProductCheck check) {
    return check.bad_rows == 0 && product_error(check) < tolerance;
}

Check product_verdict(ProductCheck check) {
    return (Check){product_is_right(check), product_error(check), tolerance};
}
