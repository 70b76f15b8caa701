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

static __host__ __device__ bool wait_by_ticks(int over_at_look, unsigned tick_ns, unsigned *gave_up,
                                              int *looks) {
    const unsigned start_ns = 0xffff0000; // so that the clock wraps round
    *looks = 0;
    return wait_with_limit([=] { return ++*looks >= over_at_look; },
                           [=] { return start_ns + *looks * tick_ns; }, gave_up);
}

bool try_wait(int over_at_look, unsigned tick_ns, unsigned *gave_up, int *looks) {
    return wait_by_ticks(over_at_look, tick_ns, gave_up, looks);
}

uint64_t wgmma_descriptor(unsigned address, unsigned offset, unsigned tile_bytes) {
    return descriptor_of(address, offset, tile_bytes);
}

uint16_t half_bits_by_cuda(float value) {
    return __half_raw(__float2half(value)).x;
}
