#include "kernels/histogram/problem/count.cuh"

namespace {
#include RUNG_FILE

void call(const unsigned char *in, unsigned *bins, int n, UNUSED void *scratch, UNUSED int multiprocessors,
          cudaStream_t stream) {
    UNUSED size_t scratch_bytes = COUNT_SCRATCH_BYTES;
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&count_on_gpu, (const void *)call)
