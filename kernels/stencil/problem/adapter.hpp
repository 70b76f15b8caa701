#include "kernels/stencil/problem/blur.h"

namespace {
#include RUNG_FILE

void call(const unsigned char *in, unsigned char *out, int width, int height) {
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&blur_on_cpu, (const void *)call)
