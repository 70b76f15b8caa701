#include "tests/gpu/tensor_cores.h"

#include "kernels/attention/problem/attention.cuh"
#include "kernels/matmul/problem/on_gpu.cuh"
#include "kernels/tensor_cores/wgmma.cuh"

void matmul_forget_wgmma(void *buffers) {
    ((GpuMatrices *)buffers)->tensor_cores.has_wgmma = false;
}

void attention_forget_wgmma(void *buffers) {
    ((AttentionBuffers *)buffers)->tensor_cores.has_wgmma = false;
}

template <typename Buffers> static bool set_flag(const Buffers *buffers) {
    return cudaMemsetAsync(buffers->tensor_cores.gave_up, 1, 1, buffers->resources.stream) == cudaSuccess;
}

bool matmul_pretend_to_give_up(void *buffers) {
    return set_flag((GpuMatrices *)buffers);
}

bool attention_pretend_to_give_up(void *buffers) {
    return set_flag((AttentionBuffers *)buffers);
}

FloatMatrices matmul_host_matrices(void *buffers) {
    const GpuMatrices *m = (GpuMatrices *)buffers;
    return {(float *)m->a.host, (float *)m->b.host, (float *)m->c.host};
}

bool try_tensor_map(const void *start, int rows, int columns, int tile_rows, Error *error) {
    CUtensorMap map;
    make_tensor_map(&map, {start, sizeof(half), 1, rows, columns}, tile_rows);
    return tensor_core_calls_worked(error);
}

uint64_t wgmma_descriptor(unsigned address, unsigned offset, unsigned tile_bytes) {
    return descriptor_of(address, offset, tile_bytes);
}

uint16_t half_bits_by_cuda(float value) {
    return __half_raw(__float2half(value)).x;
}
