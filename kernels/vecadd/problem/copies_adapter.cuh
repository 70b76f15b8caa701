// For a rung that copies host_a and host_b to the GPU, adds them there, and copies c back to host_c.
#include "kernels/vecadd/problem/copies.cuh"

// The rung's last function may take any of these variables, by their names.
#define DEFINE_CALLS                                                                            \
    void call(const CopyArguments &given) {                                                     \
        float *const *host = given.buffers->host, *const *device = given.buffers->device;       \
        UNUSED float *host_a = host[ARRAY_A], *host_b = host[ARRAY_B], *host_c = host[ARRAY_C]; \
        UNUSED float *a = device[ARRAY_A], *b = device[ARRAY_B], *c = device[ARRAY_C];          \
        UNUSED size_t n = given.n;                                                              \
        UNUSED int work = given.work, chunks = given.chunks, stream_count = given.stream_count; \
        UNUSED cudaStream_t *streams = given.streams, stream = given.streams[0];                \
        RUNG_CALL;                                                                              \
    }                                                                                           \
    constexpr CopyCalls calls = {{allocate, release}, create_stream, call};

namespace {
namespace whole {
#define cudaStreamSynchronize phase_wait
#include RUNG_FILE
DEFINE_CALLS
#undef cudaStreamSynchronize
} // namespace whole

// The same text once more, without its copies and waits.
namespace kernel_alone {
template <typename... Arguments> cudaError_t left_out(Arguments...) {
    return cudaSuccess;
}

#define cudaMemcpy left_out
#define cudaMemcpyAsync left_out
#define cudaStreamSynchronize left_out
#define cudaDeviceSynchronize left_out
#include RUNG_FILE
DEFINE_CALLS
} // namespace kernel_alone

const CopyRung rung = {whole::calls, kernel_alone::calls};
} // namespace

REGISTER_RUNG(&addition_with_copies, &rung)
