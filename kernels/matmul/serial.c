// petalscope rung
// place:   10
// label:   serial
// summary: three loops on one core
// why:     An entry of C is a row of A times a column of B, and one core works them all out in
//          turn.
// group:   CPU
// ignores: ranks tile
// picture: rows

#include <string.h>

// C = A × B, for n × n matrices that are stored row by row. The inner loop runs along a row
// of B and of C, and `restrict` says that they do not overlap, so the compiler uses vectors.
static void multiply_row(const float *a_row, const float *restrict b, float *restrict c_row,
                         size_t n) {
    memset(c_row, 0, n * sizeof(float));
    for (size_t k = 0; k < n; k++)
        for (size_t j = 0; j < n; j++)
            c_row[j] += a_row[k] * b[k * n + j];
}

void multiply(const float *a, const float *b, float *c, size_t n) {
    for (size_t i = 0; i < n; i++)
        multiply_row(&a[i * n], b, &c[i * n], n);
}
