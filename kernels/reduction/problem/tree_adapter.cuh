// For a rung that leaves a sum for each block in `sums`, and is called again on those.
#include "kernels/reduction/problem/each_type.cuh"
#include "kernels/reduction/problem/watched.cuh"

// The sums of ints are wider than the ints.
namespace {
namespace of_int_sums {
typedef unsigned long long Number, Total;
#include RUNG_FILE
DEFINE_CALL
} // namespace of_int_sums
} // namespace

static const SumRung rung = {{of_int::call, of_float::call, of_double::call},
                             {of_int_sums::call, of_float::call, of_double::call},
                             WATCH_TREE};
REGISTER_RUNG(&sum_on_gpu, &rung)
