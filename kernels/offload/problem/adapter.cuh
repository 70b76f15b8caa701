#include "kernels/offload/problem/work.cuh"

namespace {
#include RUNG_FILE

// A rung's last function may take any of these variables, by their names.
void call(const KernelChoice &choice, const Work &work, UNUSED void *gpu_in, UNUSED void *gpu_out,
          cudaStream_t stream) {
    Kernel *kernel = choice.kernel;
    int blocks = choice.blocks, threads = choice.threads;
    UNUSED void *in = work.in, *out = work.out;
    UNUSED size_t n = work.n, in_bytes = work_in_bytes(&work), out_bytes = work_out_bytes(&work);
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&work_on_gpu, (const void *)call)
