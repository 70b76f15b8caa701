#include "kernels/stencil/problem/blur.cuh"

namespace {
#include RUNG_FILE

bool call(const unsigned char *in, unsigned char *out, int width, int height,
          UNUSED const int *global_weights, cudaStream_t stream, Error *) {
    RUNG_CALL;
    return true;
}
} // namespace

REGISTER_RUNG(&blur_on_gpu, (const void *)call)
