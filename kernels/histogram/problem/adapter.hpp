#include "kernels/histogram/problem/count.h"

namespace {
#include RUNG_FILE

void call(const unsigned char *in, unsigned *bins, int n) {
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&count_on_cpu, (const void *)call)
