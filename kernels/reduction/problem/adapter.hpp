// Compiles a CPU rung once for each type. It may take `in` and `n`, and returns the sum.
#include "base/host.h"
#include "kernels/reduction/problem/sum.h"

// `flatten` puts the rung's code inside, so that it too is compiled for each width of vector.
#define DEFINE_CALL                                                                                \
    HOST_VECTORS __attribute__((flatten)) void call(const void *numbers, size_t n, void *result) { \
        const Number *in = (const Number *)numbers;                                                \
        Total total = RUNG_CALL;                                                                   \
        memcpy(result, &total, sizeof total);                                                      \
    }

namespace {
namespace of_int {
typedef int Number;
typedef int64_t Total;
#include RUNG_FILE
DEFINE_CALL
} // namespace of_int

namespace of_float {
typedef float Number, Total;
#include RUNG_FILE
DEFINE_CALL
} // namespace of_float

namespace of_double {
typedef double Number, Total;
#include RUNG_FILE
DEFINE_CALL
} // namespace of_double
} // namespace

static SumOnCpu *const by_type[NUMBER_TYPES] = {of_int::call, of_float::call, of_double::call};
REGISTER_RUNG(&sum_on_cpu, by_type)
