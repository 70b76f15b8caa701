// For a rung in managed memory. It fills a and b with input_a(i) and input_b(i), adds them, and reads c.
#include "kernels/vecadd/problem/managed.cuh"

#define cudaStreamSynchronize phase_wait

namespace {
#if CUDART_VERSION < 13000
// CUDA 13's form of the prefetch. These hide whatever part of it an older toolkit has.
enum cudaMemLocationType { cudaMemLocationTypeDevice, cudaMemLocationTypeHost };

struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};

UNUSED cudaError_t cudaMemPrefetchAsync(const void *memory, size_t bytes, cudaMemLocation to, unsigned,
                                        cudaStream_t stream) {
    return ::cudaMemPrefetchAsync(memory, bytes, to.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : to.id,
                                  stream);
}
#endif

#include RUNG_FILE

// The rung's last function may take any of these, by their names.
int call(float *a, float *b, float *c, size_t n, UNUSED int work, UNUSED bool cpu_fills,
         UNUSED cudaStream_t stream) {
    return RUNG_CALL;
}

const ManagedRung rung = {{allocate, release}, call};
} // namespace

REGISTER_RUNG(&addition_in_managed_memory, &rung)
