// The scan's problem: the inclusive sum of n random unsigned ints, which wraps round at 2^32.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { SCAN_N, SCAN_KNOBS };

static inline int scan_size(const Run *run) {
    return (int)run->settings.value[SCAN_N];
}

SHARED unsigned scan_input(int i) {
    return hash32((uint32_t)i);
}

// A scan is right exactly when each output is the one before it plus its own input.
SHARED bool scan_is_right_at(const unsigned *out, int i) {
    return out[i] == (i > 0 ? out[i - 1] : 0) + scan_input(i);
}

// A CPU rung's code.
typedef void ScanOnCpu(const unsigned *in, unsigned *out, int n);

extern const Problem scan_on_cpu;
extern const Problem scan_on_gpu;

C_API_END
