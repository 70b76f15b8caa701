#include "kernels/matmul/problem/on_cpu.h"

#include <glib.h>

#include "base/host.h"
#include "kernels/blas/openblas.h"

static void *open_matrices(const Run *run, Error *error) {
    int n = matrix_side(run);
    size_t entries = (size_t)n * n;
    if (!host_has_room(3.0 * sizeof(float) * (double)entries, error))
        return NULL;
    float *memory = g_new(float, 3 * entries);
    HostMatrices matrices = {memory, memory + entries, memory + 2 * entries};
    matrix_fill(matrices.a, MATRIX_A, n, 0, n);
    matrix_fill(matrices.b, MATRIX_B, n, 0, n);
    return g_memdup2(&matrices, sizeof matrices);
}

static void close_matrices(void *matrices) {
    g_free(((HostMatrices *)matrices)->a);
    g_free(matrices);
}

static bool reset(void *matrices, const Run *run, Error *error) {
    if (rung_needs(run->mode, "blas") && blas_why_unavailable())
        return refuse(error, "%s", blas_why_unavailable());
    memset(((HostMatrices *)matrices)->c, 0xff, sizeof(float) * matrix_side(run) * matrix_side(run));
    return true;
}

static bool call_rung(void *buffers, const Run *run, UNUSED Error *error) {
    const HostMatrices *matrices = buffers;
    const HostRung *rung = run->code;
    rung->multiply(matrices->a, matrices->b, matrices->c, (size_t)matrix_side(run));
    return true;
}

static bool check(void *matrices, const Run *run, Check *result, UNUSED Error *error) {
    int n = matrix_side(run);
    *result = product_verdict(product_check(((HostMatrices *)matrices)->c, n, 0, n));
    return true;
}

const Problem multiply_on_cpu = {.timing = TIMED_ON_CPU,
                                 .buffer_knobs = 1 << MATMUL_N,
                                 .open = open_matrices,
                                 .close = close_matrices,
                                 .reset = reset,
                                 .run = call_rung,
                                 .check = check};
