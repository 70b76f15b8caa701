// For a rung that shares out the loops of cpu.c. It may take `loop`, `in`, `out` and `n`, and returns the
// sum.
#include "kernels/offload/problem/types.hpp"

#define DEFINE_CALL                                                                          \
    void call(const Work *work) {                                                            \
        const CpuRung *plain = (const CpuRung *)rung_code_of("kernels/offload/cpu.c")->code; \
        Loop *loop = (Loop *)plain->loops[work->type][work->op];                             \
        const Number *in = (const Number *)work->in;                                         \
        Number *out = (Number *)work->out;                                                   \
        size_t n = work->n;                                                                  \
        store_if_a_sum(work, (StoredTotal)RUNG_CALL);                                        \
    }

namespace {
namespace of_int {
#include RUNG_FILE
DEFINE_CALL
} // namespace of_int

namespace of_float {
#include RUNG_FILE
DEFINE_CALL
} // namespace of_float

namespace of_double {
#include RUNG_FILE
DEFINE_CALL
} // namespace of_double
} // namespace

static const CpuRung rung = {{of_int::call, of_float::call, of_double::call}};
REGISTER_RUNG(&work_on_cpu, &rung)
