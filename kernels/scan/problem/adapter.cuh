#include "kernels/scan/problem/scan.cuh"

namespace {
#include RUNG_FILE

void call(const ScanBuffers &buffers, int n) {
    const unsigned *in = buffers.in;
    UNUSED unsigned *out = buffers.out, *gave_up = buffers.gave_up;
#ifdef RUNG_HAS_SPARE
    unsigned *spare = buffers.spare;
#endif
    UNUSED void *scratch = buffers.scratch;
    UNUSED size_t scratch_bytes = buffers.scratch_bytes;
    cudaStream_t stream = buffers.resources.stream;
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&scan_on_gpu, (const void *)call)
