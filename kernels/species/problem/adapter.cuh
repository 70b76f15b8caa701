#include "kernels/species/problem/on_gpu.cuh"

namespace {
#include RUNG_FILE

void call(Queue &queue, const GpuNetwork &gpu, int batch, UNUSED cudaGraphExec_t &kept) {
    const Network &network = gpu.network;
    UNUSED Tokens<float> floats = tokens_of<float>(gpu, batch);
    UNUSED Tokens<half> halves = tokens_of<half>(gpu, batch);
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&species_on_gpu, (const void *)call)
