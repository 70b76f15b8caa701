#include "kernels/matmul/problem/matrices.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { SAMPLES = 4096 };

static const double tolerance = 1e-5;

void matrix_fill(float *rows, int which, int n, int first_row, int row_count) {
    for (int row = 0; row < row_count; row++)
        for (int column = 0; column < n; column++)
            rows[(size_t)row * n + column] = matrix_entry(which, first_row + row, column);
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// FP16 keeps all but the last 13 of a float's bits, and rounds a tie to even. An entry that is too small to
// be a normal half has few bits anyway, since all are multiples of 2^-23.
static float rounded_to_half(float entry) {
    uint32_t bits = bits_of(entry);
    bits = (bits + 0xfff + (bits >> 13 & 1)) & ~0x1fffu;
    memcpy(&entry, &bits, sizeof entry);
    return entry;
}

// The factor moves the exponent from a float's bias of 127 to a half's of 15.
void matrix_fill_halves(uint16_t *halves, int which, int n) {
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            uint32_t bits = bits_of(rounded_to_half(matrix_entry(which, row, column)) * 0x1p-112f);
            halves[(size_t)row * n + column] = (uint16_t)((bits >> 16 & 0x8000) | (bits >> 13 & 0x7fff));
        }
}

static inline float entry_of(bool halves, int which, int row, int column) {
    float entry = matrix_entry(which, row, column);
    return halves ? rounded_to_half(entry) : entry;
}

static void add_entry(ProductCheck *check, bool halves, float found, int n, int row, int column) {
    double exact = 0;
    for (int k = 0; k < n; k++)
        exact += (double)entry_of(halves, MATRIX_A, row, k) * entry_of(halves, MATRIX_B, k, column);
    check->squared_error += (found - exact) * (found - exact);
    check->squared_size += exact * exact;
}

static double sign_of(int i) {
    return hash32((uint32_t)~i) & 1 ? 1 : -1;
}

// Freivalds's test. A row's rounding adds up to about its error times n / 3; one lost term is about 1 / 4.
static int count_bad_rows(const float *rows, bool halves, double bound, int n, int first_row, int row_count) {
    g_autofree double *signs = g_new(double, n), *mixed = g_new0(double, n);
    for (int i = 0; i < n; i++)
        signs[i] = sign_of(i);
    for (int k = 0; k < n; k++)
        for (int column = 0; column < n; column++)
            mixed[k] += entry_of(halves, MATRIX_B, k, column) * signs[column];
    int bad = 0;
    for (int row = 0; row < row_count; row++) {
        double miss = 0;
        for (int i = 0; i < n; i++)
            miss += rows[(size_t)row * n + i] * signs[i] -
                    entry_of(halves, MATRIX_A, first_row + row, i) * mixed[i];
        bad += !(fabs(miss) <= bound * n);
    }
    return bad;
}

static ProductCheck sample_entries(const float *rows, bool halves, int n, int first_row, int row_count) {
    ProductCheck check = {0};
    size_t entries = (size_t)row_count * n;
    for (size_t i = 0; i < MIN(entries, SAMPLES); i++) {
        size_t at = entries <= SAMPLES ? i : hash32((uint32_t)i) % entries;
        add_entry(&check, halves, rows[at], n, first_row + (int)(at / n), (int)(at % n));
    }
    return check;
}

ProductCheck product_check(const float *rows, int n, int first_row, int row_count) {
    ProductCheck check = sample_entries(rows, false, n, first_row, row_count);
    check.bad_rows = count_bad_rows(rows, false, tolerance, n, first_row, row_count);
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

// A tensor core rounds its sums towards zero, so their error grows with n itself, and not with its root.
// Rounding an input costs at most 2^-11 of it, and a product has two.
Check half_product_verdict(const float *c, int n) {
    const double sums_bound = tolerance + 4e-9 * n, whole_bound = 0x1p-10;
    double of_sums = product_error(sample_entries(c, true, n, 0, n));
    double whole = product_error(sample_entries(c, false, n, 0, n));
    bool ok =
        of_sums < sums_bound && whole < whole_bound && count_bad_rows(c, true, sums_bound, n, 0, n) == 0;
    return (Check){ok, whole, whole_bound, of_sums};
}
