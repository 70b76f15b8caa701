#include <string.h>

#include "base/host.h"
#include "kernels/matmul/matrices.h"

// The inner loop runs along a row, so that it takes vectors.
HOST_VECTORS static void multiply_row(const float *a, const float *restrict b, float *restrict c, size_t n) {
    memset(c, 0, n * sizeof *c);
    for (size_t k = 0; k < n; k++)
        for (size_t j = 0; j < n; j++)
            c[j] += a[k] * b[k * n + j];
}

static void note_row(unsigned *order, size_t row, unsigned *finished) {
    if (order)
        order[row] = __atomic_fetch_add(finished, 1, __ATOMIC_RELAXED);
}

void multiply_by_loops(const float *a, const float *b, float *c, int side, bool threaded, unsigned *order) {
    size_t n = (size_t)side;
    unsigned finished = 0;
#pragma omp parallel for if (threaded)
    for (size_t i = 0; i < n; i++) {
        multiply_row(&a[i * n], b, &c[i * n], n);
        note_row(order, i, &finished);
    }
}
