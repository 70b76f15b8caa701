#include "kernels/tensor_cores/host.cuh"

#include "kernels/device/check.cuh"
#include "kernels/device/toolkit.cuh"
#include "kernels/tensor_cores/hopper.cuh"

// Each GPU's code has its own copy, so this tells which code the driver has loaded.
static __device__ bool compiled_for_hopper = COMPILED_FOR_HOPPER;

static thread_local Error last_failure;
static thread_local bool has_failed;

bool find_wgmma(bool *found, Error *error) {
    CUDA_TRY(cudaMemcpyFromSymbol(found, compiled_for_hopper, sizeof *found));
    return true;
}

bool tensor_core_calls_worked(Error *error) {
    bool worked = !has_failed;
    has_failed = false;
    return worked || fail(error, "%s", last_failure.text);
}

static bool noted(bool worked) {
    has_failed = has_failed || !worked;
    return worked;
}

static bool suits_tma(MatrixStack stack, int tile_rows, Error *error) {
    if (!stack.start || (uintptr_t)stack.start % 16 != 0 || stack.columns * stack.element_bytes % 16 != 0)
        return fail(error, "TMA needs each row of a matrix to start at a multiple of 16 bytes");
    if (stack.matrices < 1 || stack.rows < 1 || stack.columns < 1)
        return fail(error, "TMA cannot copy from an empty matrix");
    if (tile_rows < 8 || tile_rows > 256 || tile_rows % 8 != 0)
        return fail(error, "a tile's rows must be a multiple of 8, up to 256, and not %d", tile_rows);
    return true;
}

#if CUDART_VERSION >= 12000

static bool encode(CUtensorMap *map, MatrixStack stack, int tile_rows, Error *error) {
    static struct { TOOLKIT_DECLARE(cuTensorMapEncodeTiled) } api;
    static void *const driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    static const bool found = driver && TOOLKIT_FIND(driver, api, cuTensorMapEncodeTiled);
    if (!found)
        return fail(error, "this driver cannot make tensor maps");

    cuuint64_t row_bytes = (cuuint64_t)stack.columns * stack.element_bytes;
    const cuuint64_t sizes[] = {(cuuint64_t)stack.columns, (cuuint64_t)stack.rows,
                                (cuuint64_t)stack.matrices};
    const cuuint64_t strides[] = {row_bytes, row_bytes * stack.rows};
    const cuuint32_t tile[] = {(cuuint32_t)(TILE_ROW_BYTES / stack.element_bytes), (cuuint32_t)tile_rows, 1};
    const cuuint32_t every_element[] = {1, 1, 1};
    CUresult status = api.cuTensorMapEncodeTiled(
        map, stack.element_bytes == 2 ? CU_TENSOR_MAP_DATA_TYPE_FLOAT16 : CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 3,
        (void *)stack.start, sizes, strides, tile, every_element, CU_TENSOR_MAP_INTERLEAVE_NONE,
        CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return status == CUDA_SUCCESS || fail(error, "cuTensorMapEncodeTiled gave error %d", (int)status);
}

#else

static bool encode(CUtensorMap *, MatrixStack, int, Error *error) {
    return fail(error, "tensor maps need CUDA 12");
}

#endif

bool make_tensor_map(CUtensorMap *map, MatrixStack stack, int tile_rows) {
    return noted(suits_tma(stack, tile_rows, &last_failure) && encode(map, stack, tile_rows, &last_failure));
}

// A warpgroup that asks for more registers than its block was given would wait for them for ever.
static bool check_and_launch(const void *kernel, const Launch &launch, void **arguments, Error *error) {
    cudaFuncAttributes attributes;
    CUDA_TRY(cudaFuncGetAttributes(&attributes, kernel));
    if (attributes.numRegs * launch.threads < launch.registers)
        return fail(error, "the kernel was compiled with %d registers a block, but shares out %d",
                    attributes.numRegs * launch.threads, launch.registers);
    CUDA_TRY(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)launch.shared_bytes));
    CUDA_TRY(cudaLaunchKernel(kernel, launch.blocks, launch.threads, arguments, launch.shared_bytes,
                              launch.stream));
    return true;
}

void launch_kernel(const void *kernel, const Launch &launch, void **arguments) {
    noted(check_and_launch(kernel, launch, arguments, &last_failure));
}
