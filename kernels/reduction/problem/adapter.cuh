// For a rung that stores the whole sum in `total`.
#include "kernels/reduction/problem/each_type.cuh"

static const SumRung rung = {{of_int::call, of_float::call, of_double::call}};
REGISTER_RUNG(&sum_on_gpu, &rung)
