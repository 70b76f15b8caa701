// For a rung that launches a kernel of its own. Its last function may take any of the variables of `launch`.
#include "kernels/matmul/problem/on_gpu.cuh"

namespace {
namespace rung_file {
#include RUNG_FILE

bool launch(const GpuMatrices &given, const Run *run, Error *error) {
    const RungInput *a = (const RungInput *)given.a.device, *b = (const RungInput *)given.b.device;
    float *c = (float *)given.c.device;
    UNUSED int n = given.padded, multiprocessors = given.resources.multiprocessors;
    UNUSED int tile = (int)run->settings.value[MATMUL_TILE];
    UNUSED float *spare = given.spare;
    UNUSED bool has_wgmma = given.tensor_cores.has_wgmma;
    UNUSED unsigned *gave_up = given.tensor_cores.gave_up;
    cudaStream_t stream = given.resources.stream;
    RUNG_CALL;
    return tensor_core_calls_worked(error);
}
} // namespace rung_file
} // namespace

static const GpuRung rung = {rung_file::launch};
REGISTER_RUNG(&RUNG_PROBLEM, &rung)
