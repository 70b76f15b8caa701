// The CPU as a fair opponent: the widest vectors that it has, sums in several lanes, and glibc's vector
// maths.
#include <math.h>
#include <omp.h>

#include "base/host.h"
#include "kernels/offload/offload.h"

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
// glibc declares these only under -ffast-math.
#define VECTOR_FORM __attribute__((simd("notinbranch")))
VECTOR_FORM float sinf(float), expf(float);
VECTOR_FORM double sin(double), exp(double);
#endif

enum { PIECE = 4096 };

// Adding piece by piece keeps a float sum from drifting, at no cost in speed.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOOPS(T, Squared, Total, Real, sine, exponential, to_real, from_real)                               \
    HOST_VECTORS static Sum run_##T(OffloadOp op, const T *restrict in, T *restrict out, size_t n) {        \
        Sum sum = {0};                                                                                      \
        for (size_t i = 0; op == OP_SQUARE && i < n; i++)                                                   \
            out[i] = (T)((Squared)in[i] * (Squared)in[i]);                                                  \
        for (size_t at = 0; op == OP_SUM && at < n; at += PIECE) {                                          \
            Total piece = 0;                                                                                \
            size_t end = at + PIECE < n ? at + PIECE : n;                                                   \
            _Pragma("omp simd reduction(+ : piece) simdlen(32)") for (size_t i = at; i < end; i++) piece += \
                in[i];                                                                                      \
            sum.whole += (int64_t)piece;                                                                    \
            sum.real += (double)piece;                                                                      \
        }                                                                                                   \
        _Pragma("omp simd") for (size_t i = 0; i < (op == OP_WAVES ? n : 0); i++) {                         \
            Real x = to_real, y = 0;                                                                        \
            UNROLL for (int k = 1; k <= WAVES; k++) y += sine((Real)k * x) * exponential((Real)-k * x);     \
            out[i] = from_real;                                                                             \
        }                                                                                                   \
        return sum;                                                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

LOOPS(int, unsigned, int64_t, float, sinf, expf, (float)(int)((unsigned)in[i] >> 8) * 0x1p-24f,
      (int)(y *WAVE_INT_SCALE))
LOOPS(float, float, float, float, sinf, expf, in[i], y)
LOOPS(double, double, double, double, sin, exp, in[i], y)

static Sum run_range(const Offload *job, size_t from, size_t to) {
    if (job->type == NUMBER_INT)
        return run_int(job->op, (const int *)job->in + from, (int *)job->out + from, to - from);
    if (job->type == NUMBER_FLOAT)
        return run_float(job->op, (const float *)job->in + from, (float *)job->out + from, to - from);
    return run_double(job->op, (const double *)job->in + from, (double *)job->out + from, to - from);
}

static Sum run_on_threads(const Offload *job) {
    int64_t whole = 0;
    double real = 0;
#pragma omp parallel reduction(+ : whole, real)
    {
        size_t t = omp_get_thread_num(), threads = omp_get_num_threads();
        Sum own = run_range(job, job->n * t / threads, job->n * (t + 1) / threads);
        whole += own.whole;
        real += own.real;
    }
    return (Sum){whole, real};
}

void offload_on_cpu(Offload *job) {
    job->sum = job->mode == OFFLOAD_THREADS ? run_on_threads(job) : run_range(job, 0, job->n);
    double in_double = (double)job->n / PIECE + omp_get_max_threads();
    job->sum.depth = PIECE + (job->type == NUMBER_DOUBLE ? in_double : 1 + in_double * 0x1p-29);
}
