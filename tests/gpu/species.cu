#include "kernels/species/problem/on_gpu.cuh"
#include "tests/gpu/tensor_cores.h"

void species_forget_wgmma(void *buffers) {
    ((GpuNetwork *)buffers)->tensor_cores.has_wgmma = false;
}
