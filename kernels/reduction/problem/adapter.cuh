// For a rung that stores the whole sum in `total`.
#include "kernels/reduction/problem/each_type.cuh"
#include "kernels/reduction/problem/watched.cuh"

static const SumRung rung = {{of_int::call, of_float::call, of_double::call}, {}, WATCH_TREE};
REGISTER_RUNG(&sum_on_gpu, &rung)
