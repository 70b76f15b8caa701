// Compiles a CPU rung once for each width of vector. It may take `a`, `b`, `c` and `n`, and call cblas_sgemm.
// HOST_VECTORS would not do, since it does not reach the function that OpenMP makes of a loop.
#include "kernels/blas/openblas.h"
#include "kernels/matmul/problem/matmul.h"
#include "kernels/matmul/problem/order.h"

#define memset(to, value, bytes) (row_is_cleared(to), memset(to, value, bytes))

#define DEFINE_CALL                                                 \
    void call(const float *a, const float *b, float *c, size_t n) { \
        RUNG_CALL;                                                  \
    }

namespace {
namespace plain {
#include RUNG_FILE
DEFINE_CALL
} // namespace plain

#if defined(__x86_64__) && !defined(__clang__)
#pragma GCC push_options
#pragma GCC target("avx2,fma")
namespace with_avx2 {
#include RUNG_FILE
DEFINE_CALL
} // namespace with_avx2

#pragma GCC target("avx512f,avx512vl")
namespace with_avx512 {
#include RUNG_FILE
DEFINE_CALL
} // namespace with_avx512
#pragma GCC pop_options

void call_widest(const float *a, const float *b, float *c, size_t n) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        plain::call(a, b, c, n);
    else if (!__builtin_cpu_supports("avx512vl"))
        with_avx2::call(a, b, c, n);
    else
        with_avx512::call(a, b, c, n);
}
#else
constexpr auto call_widest = plain::call;
#endif
} // namespace

static const HostRung rung = {call_widest};
REGISTER_RUNG(&multiply_on_cpu, &rung)
