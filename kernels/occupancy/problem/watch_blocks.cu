// Where and when a rung's blocks run, and what keeps more of them off a multiprocessor.
#include <cuda_occupancy.h>

#include "kernels/device/glib.cuh"
#include "kernels/occupancy/problem/scale.cuh"

// The runtime says how many blocks fit. The toolkit's calculator, cuda_occupancy.h, also says why.
static bool find_limits(const void *kernel, int threads, int shared_bytes, Placement *placement,
                        Error *error) {
    int device;
    cudaDeviceProp gpu;
    cudaFuncAttributes attributes;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaGetDeviceProperties(&gpu, device));
    CUDA_TRY(cudaFuncGetAttributes(&attributes, kernel));
    CUDA_TRY(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&placement->resident, kernel, threads, shared_bytes));
    placement->multiprocessors = gpu.multiProcessorCount;
    placement->has[LIMIT_THREADS] = gpu.maxThreadsPerMultiProcessor;
    placement->has[LIMIT_BLOCKS] = gpu.maxBlocksPerMultiProcessor;
    placement->has[LIMIT_REGISTERS] = gpu.regsPerMultiprocessor;
    placement->has[LIMIT_SHARED] = (int)gpu.sharedMemPerMultiprocessor;
    placement->takes[LIMIT_THREADS] = threads;
    placement->takes[LIMIT_BLOCKS] = 1;

    cudaOccDeviceProp properties(gpu);
    cudaOccFuncAttributes needs(attributes);
    cudaOccDeviceState state;
    cudaOccResult result;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &properties, &needs, &state, threads,
                                                shared_bytes) != CUDA_OCC_SUCCESS)
        return true;
    placement->takes[LIMIT_REGISTERS] = result.allocatedRegistersPerBlock;
    placement->takes[LIMIT_SHARED] = (int)result.allocatedSharedMemPerBlock;
    placement->fit[LIMIT_THREADS] = result.blockLimitWarps;
    placement->fit[LIMIT_BLOCKS] = result.blockLimitBlocks;
    placement->fit[LIMIT_REGISTERS] = result.blockLimitRegs;
    placement->fit[LIMIT_SHARED] = result.blockLimitSharedMem;
    return true;
}

// The first run only loads the kernel.
static bool run_watched(ScaleBuffers *buffers, const Run *run, Error *error) {
    ScaleRung watched = {((const ScaleRung *)run->code)->watched_call};
    Run watched_run = *run;
    watched_run.code = &watched;
    double ms[MAX_PHASES];
    Check check = {};
    for (int i = 0; i < 2; i++)
        if (!scale_on_gpu.reset(buffers, run, error) ||
            !problem_time(&scale_on_gpu, buffers, &watched_run, false, ms, error))
            return false;
    return scale_on_gpu.check(buffers, run, &check, error) &&
           (check.ok || fail(error, "the result of the watched run is wrong"));
}

bool watch_blocks(void *context, const Run *run, Placement *placement, Error *error) {
    ScaleBuffers *buffers = (ScaleBuffers *)context;
    Resources *resources = &buffers->resources;
    g_autofree LaunchNotes *notes = g_new(LaunchNotes, 1);
    *placement = Placement{};
    if ((!buffers->notes && !resources_allocate(resources, OWNED_DEVICE, &buffers->notes, 1, error)) ||
        !run_watched(buffers, run, error) ||
        !resources_download(resources, notes, buffers->notes, 1, error) ||
        !find_limits(((const ScaleRung *)run->code)->kernel, (int)notes->threads, (int)notes->shared_bytes,
                     placement, error))
        return false;
    if (notes->blocks > MOST_STAMPS)
        return refuse(error, "this lesson can follow at most %d blocks", MOST_STAMPS);
    placement->blocks = (int)notes->blocks;
    placement->stamps = (BlockStamp *)g_memdup2(notes->stamps, notes->blocks * sizeof(BlockStamp));
    return true;
}

double occupancy_allowed(const void *buffers, const Run *run) {
    const Resources *resources = (const Resources *)buffers;
    int threads = (int)run->settings.value[OCCUPANCY_BLOCK], blocks;
    int shared_bytes =
        mode_uses_knob(run->mode, OCCUPANCY_SHARED) ? (int)run->settings.value[OCCUPANCY_SHARED] * 1024 : 0;
    cudaError_t status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &blocks, ((const ScaleRung *)run->code)->kernel, threads, shared_bytes);
    cuda_warn(status, "cudaOccupancyMaxActiveBlocksPerMultiprocessor");
    return status == cudaSuccess
               ? (double)blocks * threads * resources->multiprocessors / resources->resident_threads
               : NAN;
}
