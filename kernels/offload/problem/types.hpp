// The types that a CPU rung is compiled for. An adapter includes the rung's file in each of these namespaces.
#pragma once

#include "base/host.h"
#include "kernels/offload/problem/work.h"

// A Loop does one job on one core. Only a sum returns anything but 0.
#define DEFINE_LOOP_TYPE typedef Total Loop(const Number *in, Number *out, size_t n)

namespace {
namespace of_int {
typedef int Number;
typedef int64_t Total, PieceTotal, StoredTotal;
typedef float Real;
DEFINE_LOOP_TYPE;

inline Real to_real(Number number) {
    return fraction_of(number);
}

inline Number to_number(Real real) {
    return (int)(real * (float)WAVE_INT_SCALE);
}
} // namespace of_int

namespace of_float {
typedef float Number, PieceTotal, StoredTotal, Real;
typedef double Total;
DEFINE_LOOP_TYPE;
} // namespace of_float

namespace of_double {
typedef double Number, Total, PieceTotal, StoredTotal, Real;
DEFINE_LOOP_TYPE;
} // namespace of_double

template <typename Real> Real to_real(Real number) {
    return number;
}

template <typename Real> Real to_number(Real real) {
    return real;
}

template <typename StoredTotal> void store_if_a_sum(const Work *work, StoredTotal total) {
    if (work->op == OP_SUM)
        memcpy(work->out, &total, sizeof total);
}
} // namespace
