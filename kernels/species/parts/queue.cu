#include "kernels/species/parts/queue.cuh"

#include <set>

#include "kernels/device/check.cuh"

// Asking again at every launch would widen the very gaps that the lesson measures.
static bool allow_shared_memory(const void *kernel, size_t bytes, Error *error) {
    static thread_local std::set<const void *> allowed;
    if (bytes == 0 || allowed.count(kernel))
        return true;
    CUDA_TRY(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)bytes));
    allowed.insert(kernel);
    return true;
}

static bool launch(const Queue &queue, const void *kernel, Grid grid, void **arguments, Error *error) {
    if (!allow_shared_memory(kernel, grid.shared_bytes, error))
        return false;
#if CUDART_VERSION >= 12030 // before that, a graph cannot hold such launches
    if (queue.overlaps) {
        cudaLaunchAttribute early = {cudaLaunchAttributeProgrammaticStreamSerialization};
        early.val.programmaticStreamSerializationAllowed = 1;
        cudaLaunchConfig_t config = {
            grid.blocks, dim3(grid.threads), grid.shared_bytes, queue.stream, &early, 1};
        CUDA_TRY(cudaLaunchKernelExC(&config, kernel, arguments));
        return true;
    }
#endif
    CUDA_TRY(cudaLaunchKernel(kernel, grid.blocks, grid.threads, arguments, grid.shared_bytes, queue.stream));
    return true;
}

void queue_launch(Queue &queue, WorkKind kind, const void *kernel, Grid grid, void **arguments) {
    if (!*queue.failure->text && launch(queue, kernel, grid, arguments, queue.failure) &&
        queue.log->count < MOST_LAUNCHES)
        queue.log->kinds[queue.log->count++] = kind;
}
