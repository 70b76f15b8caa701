// A CPU rung's last function matches the query with every photo. It may take `matching`.
#include "kernels/flowers/problem/cpu/matching.h"
#include "kernels/rungs/problem.h"

namespace {
#include RUNG_FILE

void call(Matching *matching) {
    RUNG_CALL;
}
} // namespace

static const CpuRung rung = {call};
REGISTER_RUNG(NULL, &rung)
