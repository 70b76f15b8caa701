// For a rung that launches a kernel of its own. Its last function may take any of the variables of `launch`.
#include "kernels/matmul/problem/on_gpu.cuh"

namespace {
namespace rung_file {
#include RUNG_FILE

bool launch(const GpuMatrices &given, const Run *run, Error *) {
    const float *a = given.a.device, *b = given.b.device;
    float *c = given.c.device;
    UNUSED int n = given.padded, multiprocessors = given.resources.multiprocessors;
    UNUSED int tile = (int)run->settings.value[MATMUL_TILE];
    cudaStream_t stream = given.resources.stream;
    RUNG_CALL;
    return true;
}
} // namespace rung_file
} // namespace

static const GpuRung rung = {rung_file::launch};
REGISTER_RUNG(&multiply_on_gpu, &rung)
