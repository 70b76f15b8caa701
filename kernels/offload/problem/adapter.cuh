// For a rung that defines the kernel `square`, and makes a trip to the GPU. It is compiled once for each
// type.
#include "kernels/offload/problem/work.cuh"

namespace {
// The square of an int wraps round, which C allows only for unsigned ints.
namespace of_int {
typedef unsigned Number;
#include "kernels/offload/problem/one_type.cuh"
} // namespace of_int

namespace of_float {
typedef float Number;
#include "kernels/offload/problem/one_type.cuh"
} // namespace of_float

namespace of_double {
typedef double Number;
#include "kernels/offload/problem/one_type.cuh"
} // namespace of_double

const GpuRung rung = {{&of_int::code, &of_float::code, &of_double::code}};
} // namespace

REGISTER_RUNG(&work_on_gpu, &rung)
