#include "kernels/scan/problem/scan.h"

namespace {
#include RUNG_FILE

void call(const unsigned *in, unsigned *out, int n) {
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&scan_on_cpu, (const void *)call)
