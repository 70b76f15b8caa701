// For a rung that defines square, sum and waves for one core.
#include "kernels/offload/problem/types.hpp"

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
// glibc has vector forms of these, but declares them only under -ffast-math.
#define VECTOR_FORM extern "C" __attribute__((simd("notinbranch")))
VECTOR_FORM float sinf(float) noexcept;
VECTOR_FORM float expf(float) noexcept;
VECTOR_FORM double sin(double) noexcept;
VECTOR_FORM double exp(double) noexcept;
#endif

#define DEFINE_LOOPS(square_function)                                                                    \
    Total square_loop(const Number *in, Number *out, size_t n) {                                         \
        square_function;                                                                                 \
        return 0;                                                                                        \
    }                                                                                                    \
    Total sum_loop(const Number *in, Number *, size_t n) {                                               \
        return sum(in, n);                                                                               \
    }                                                                                                    \
    Total waves_loop(const Number *in, Number *out, size_t n) {                                          \
        waves(in, out, n);                                                                               \
        return 0;                                                                                        \
    }                                                                                                    \
    void call(const Work *work) {                                                                        \
        Loop *const loops[OPS] = {square_loop, sum_loop, waves_loop};                                    \
        store_if_a_sum(                                                                                  \
            work, (StoredTotal)loops[work->op]((const Number *)work->in, (Number *)work->out, work->n)); \
    }

#pragma GCC diagnostic ignored "-Wunused-function"

namespace {
// The square of an int wraps round, which C allows only for unsigned ints.
namespace of_unsigned {
typedef unsigned Number, Total, PieceTotal;
typedef float Real;
#include RUNG_FILE
} // namespace of_unsigned

namespace of_int {
#include RUNG_FILE
DEFINE_LOOPS(of_unsigned::square((const unsigned *)in, (unsigned *)out, n))
} // namespace of_int

namespace of_float {
#include RUNG_FILE
DEFINE_LOOPS(square(in, out, n))
} // namespace of_float

namespace of_double {
#include RUNG_FILE
DEFINE_LOOPS(square(in, out, n))
} // namespace of_double
} // namespace

#define LOOPS(type) \
    { (void (*)()) type::square_loop, (void (*)())type::sum_loop, (void (*)())type::waves_loop }
static const CpuRung rung = {{of_int::call, of_float::call, of_double::call},
                             {LOOPS(of_int), LOOPS(of_float), LOOPS(of_double)}};
REGISTER_RUNG(&work_on_cpu, &rung)
