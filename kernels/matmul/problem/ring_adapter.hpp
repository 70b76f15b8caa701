// For a rung of petalscope-mpi that multiplies on the CPU, with cblas_sgemm.
#include "kernels/blas/openblas.h"
#include "kernels/matmul/problem/ring_calls.hpp"

#define cblas_sgemm(...) timed_on_host(SPAN_CPU_WORK, [&] { return cblas_sgemm(__VA_ARGS__), true; })

namespace {
namespace rung_file {
#include RUNG_FILE

bool run(RingShare *share, Error *) {
    DECLARE_SHARE(share);
    running_share = share;
    RUNG_CALL;
    return true;
}
} // namespace rung_file
} // namespace

static const RingRung rung = {ring_allocate_on_cpu, ring_release_on_cpu, rung_file::run};
REGISTER_RUNG(NULL, &rung)
