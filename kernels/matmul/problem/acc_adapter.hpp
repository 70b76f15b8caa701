// For a rung of petalscope-acc. It may take `a`, `b`, `c` and `n`, which are on the host.
#include "kernels/matmul/problem/acc.h"
#include "kernels/matmul/problem/matmul.h"

#define nvtxRangePushA(name) multiplying_begins()
#define nvtxRangePop multiplying_ends

namespace {
namespace rung_file {
#include RUNG_FILE

void call(const float *a, const float *b, float *c, size_t n) {
    RUNG_CALL;
}
} // namespace rung_file
} // namespace

static const HostRung rung = {rung_file::call};
REGISTER_RUNG(&multiply_on_cpu, &rung)
