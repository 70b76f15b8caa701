// A rung names its phases, but does not say which stream they use or which kernel they launch. The linker's
// --wrap sends those calls through here, so that the tracer learns both, with or without CUPTI.
#include "kernels/trace/step.cuh"

// `<<< >>>` becomes the first of these before CUDA 12.8, and the second since. A toolkit may lack one.
// NOLINTBEGIN(clang-diagnostic-reserved-identifier)
typedef cudaError_t Launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                           cudaStream_t stream);

extern "C" {
__attribute__((weak)) Launch __real_cudaLaunchKernel, __real___cudaLaunchKernel;
cudaError_t __real_cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream);

cudaError_t __wrap_cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared_bytes, cudaStream_t stream) {
    step_launches({kernel, grid, block, shared_bytes}, stream);
    return __real_cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t __wrap___cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      size_t shared_bytes, cudaStream_t stream) {
    step_launches({kernel, grid, block, shared_bytes}, stream);
    return __real___cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t __wrap_cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream) {
    step_uses_stream(stream);
    return __real_cudaMemcpyAsync(to, from, bytes, kind, stream);
}
}
// NOLINTEND(clang-diagnostic-reserved-identifier)
