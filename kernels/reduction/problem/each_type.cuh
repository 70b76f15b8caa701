// Compiles a GPU rung once for each type. Ints add up in an unsigned Total, since that is what atomicAdd
// takes; the bits are the same.
#pragma once

#include "kernels/reduction/problem/sum.cuh"

namespace {
namespace of_int {
typedef int Number;
typedef unsigned long long Total;
UNUSED typedef unsigned long long Bits;
#include RUNG_FILE
DEFINE_CALL
} // namespace of_int

namespace of_float {
typedef float Number, Total;
UNUSED typedef unsigned Bits;
#include RUNG_FILE
DEFINE_CALL
} // namespace of_float

namespace of_double {
typedef double Number, Total;
UNUSED typedef unsigned long long Bits;
#include RUNG_FILE
DEFINE_CALL
} // namespace of_double
} // namespace
