// For a rung that calls NPP.
#include "kernels/stencil/problem/blur.cuh"
#include "kernels/stencil/problem/npp_library.cuh"

namespace {
#include RUNG_FILE

bool call(const unsigned char *in, unsigned char *out, int width, int height, const int *,
          cudaStream_t stream, Error *error) {
    NppStreamContext context;
    if (!npp_context(stream, &context, error))
        return false;
    RUNG_CALL;
    return npp_call_worked(error);
}
} // namespace

REGISTER_RUNG(&blur_on_gpu, (const void *)call)
