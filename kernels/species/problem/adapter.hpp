#include "kernels/species/problem/species.h"

namespace {
#include RUNG_FILE

void call(const Weights *weights, const uint8_t *pixels, CpuTokens *tokens, float *embedding) {
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&species_on_cpu, (const void *)call)
