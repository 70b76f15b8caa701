#include "kernels/exercises/user_kernel.h"

#include <cuda.h>
#include <nvrtc.h>
#include <string.h>

#include "base/host.h"
#include "kernels/device/glib.cuh"
#include "kernels/device/resources.cuh"
#include "kernels/device/toolkit.cuh"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NVRTC_FUNCTIONS(each)                                                                             \
    each(nvrtcCreateProgram) each(nvrtcAddNameExpression) each(nvrtcCompileProgram)                       \
        each(nvrtcGetProgramLogSize) each(nvrtcGetProgramLog) each(nvrtcGetCUBINSize) each(nvrtcGetCUBIN) \
            each(nvrtcGetLoweredName) each(nvrtcGetErrorString)
#define DRIVER_FUNCTIONS(each)                                                                     \
    each(cuModuleLoadData) each(cuModuleGetFunction) each(cuFuncSetAttribute) each(cuLaunchKernel) \
        each(cuGetErrorString)
// NOLINTEND(bugprone-macro-parentheses)

static struct { NVRTC_FUNCTIONS(TOOLKIT_DECLARE) DRIVER_FUNCTIONS(TOOLKIT_DECLARE) } api;

// NVRTC has no standard headers. This is what kernels commonly take from them.
static const char prelude[] = R"(
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t, intptr_t;
typedef unsigned char uint8_t, u_char;
typedef unsigned short uint16_t, ushort;
typedef unsigned uint32_t, uint;
typedef unsigned long uint64_t, uintptr_t, ulong;
namespace std {
using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t; using ::intptr_t; using ::ptrdiff_t;
using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t; using ::uintptr_t; using ::size_t;
using ::min; using ::max; using ::abs; using ::fabs; using ::floor; using ::ceil; using ::sqrt; using ::fma;
using ::printf; using ::memcpy; using ::memset;
}
namespace cooperative_groups {} namespace cub {} namespace thrust {} namespace nvcuda::wmma {}
#define __builtin_inff() __int_as_float(0x7f800000)
#define __builtin_nanf(text) __int_as_float(0x7fffffff)
#define __assert_fail(condition, file, line, function) __assertfail(condition, file, line, "", 1)
)";

struct UserKernel {
    char *cubin;
    const char *lowered_name;
    CUfunction function;
    LaunchShape launch;
};

struct UserArrays {
    Resources resources;
    Trial *trial;
    void *arrays[MOST_INPUTS + 1];
};

static bool nvrtc_ok(nvrtcResult result, Error *error) {
    return result == NVRTC_SUCCESS || fail(error, "NVRTC answers %s", api.nvrtcGetErrorString(result));
}

static bool driver_ok(CUresult result, Error *error) {
    const char *text;
    return result == CUDA_SUCCESS ||
           fail(error, "%s", api.cuGetErrorString(result, &text) == CUDA_SUCCESS ? text : "an unknown error");
}

static bool fail_with_log(nvrtcProgram program, Error *error) {
    size_t bytes;
    if (!nvrtc_ok(api.nvrtcGetProgramLogSize(program, &bytes), error))
        return false;
    g_autofree char *log = (char *)g_malloc(bytes);
    return nvrtc_ok(api.nvrtcGetProgramLog(program, log), error) &&
           fail(error, "NVRTC says %.*s", (int)strcspn(log, "\n"), log);
}

static bool compile(UserKernel *kernel, const char *source, const char *name, int architecture,
                    Error *error) {
    void *library = toolkit_open("nvrtc", error);
    if (!library || !((true NVRTC_FUNCTIONS(TOOLKIT_AND_FIND)) || fail(error, "this NVRTC is too old")))
        return false;
    g_autofree char *text = g_strconcat(prelude, source, NULL),
                    *target = g_strdup_printf("-arch=sm_%d", architecture);
    const char *const options[] = {target, "-std=c++17", "-default-device", "-w"};
    nvrtcProgram program;
    if (!nvrtc_ok(api.nvrtcCreateProgram(&program, text, "kernel.cu", 0, NULL, NULL), error) ||
        !nvrtc_ok(api.nvrtcAddNameExpression(program, name), error))
        return false;
    if (api.nvrtcCompileProgram(program, G_N_ELEMENTS(options), options) != NVRTC_SUCCESS)
        return fail_with_log(program, error);
    size_t bytes;
    if (!nvrtc_ok(api.nvrtcGetCUBINSize(program, &bytes), error))
        return false;
    kernel->cubin = (char *)g_malloc(bytes);
    return nvrtc_ok(api.nvrtcGetCUBIN(program, kernel->cubin), error) &&
           nvrtc_ok(api.nvrtcGetLoweredName(program, name, &kernel->lowered_name), error);
}

UserKernel *user_kernel_compile(const char *source, const char *name, int architecture, Error *error) {
    g_autofree UserKernel *kernel = g_new0(UserKernel, 1);
    return compile(kernel, source, name, architecture, error) ? (UserKernel *)g_steal_pointer(&kernel) : NULL;
}

bool device_architecture(int *architecture, Error *error) {
    int device, major, minor;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    CUDA_TRY(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device));
    *architecture = 10 * major + minor;
    return true;
}

bool user_kernel_load(UserKernel *kernel, const LaunchShape *launch, Error *error) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library || !(true DRIVER_FUNCTIONS(TOOLKIT_AND_FIND)))
        return fail(error, "the driver's library cannot be opened");
    kernel->launch = *launch;
    CUmodule module;
    if (!device_enter(error) || !driver_ok(api.cuModuleLoadData(&module, kernel->cubin), error) ||
        !driver_ok(api.cuModuleGetFunction(&kernel->function, module, kernel->lowered_name), error))
        return false;
    return api.cuFuncSetAttribute(kernel->function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                  (int)launch->shared_bytes) == CUDA_SUCCESS ||
           fail(error, "this GPU cannot give a block %u bytes of dynamic shared memory",
                launch->shared_bytes);
}

static bool upload(UserArrays *arrays, Error *error) {
    const Trial *trial = arrays->trial;
    int inputs = trial->exercise->inputs;
    for (int i = 0; i <= inputs; i++)
        if (!resources_own(&arrays->resources, OWNED_DEVICE, &arrays->arrays[i],
                           i < inputs ? trial->input_bytes : trial->output_bytes, error))
            return false;
    for (int i = 0; i < inputs; i++)
        CUDA_TRY(cudaMemcpyAsync(arrays->arrays[i], trial->inputs[i], trial->input_bytes,
                                 cudaMemcpyHostToDevice, arrays->resources.stream));
    return true;
}

UserArrays *user_arrays_open(Trial *trial, Error *error) {
    size_t bytes = trial->exercise->inputs * trial->input_bytes + trial->output_bytes;
    UserArrays *arrays = (UserArrays *)resources_open(sizeof(UserArrays), (double)bytes, 0, error);
    if (!arrays)
        return NULL;
    arrays->trial = trial;
    return (UserArrays *)resources_if_ready(arrays, upload(arrays, error));
}

void user_arrays_close(UserArrays *arrays) {
    resources_close(arrays);
}

bool user_arrays_reset(UserArrays *arrays, Error *error) {
    const Trial *trial = arrays->trial;
    CUDA_TRY(cudaMemsetAsync(arrays->arrays[trial->exercise->inputs], trial_first_byte(trial),
                             trial->output_bytes, arrays->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(arrays->resources.stream));
    return true;
}

bool user_arrays_fetch_output(UserArrays *arrays, void *output, Error *error) {
    const Trial *trial = arrays->trial;
    CUDA_TRY(cudaMemcpy(output, arrays->arrays[trial->exercise->inputs], trial->output_bytes,
                        cudaMemcpyDeviceToHost));
    return true;
}

static CUresult launch(const UserKernel *kernel, UserArrays *arrays) {
    const LaunchShape *shape = &kernel->launch;
    void *arguments[MOST_ARGUMENTS];
    unsigned grid[2];
    trial_arguments(arrays->trial, arrays->arrays, arguments);
    trial_grid(arrays->trial, shape, grid);
    return api.cuLaunchKernel(kernel->function, grid[0], grid[1], 1, shape->block[0], shape->block[1], 1,
                              shape->shared_bytes, arrays->resources.stream, arguments, NULL);
}

static LaunchEnd end_of(cudaError_t status) {
    if (status == cudaErrorIllegalAddress || status == cudaErrorMisalignedAddress)
        return LAUNCH_FAULTED;
    bool trapped = status == cudaErrorAssert || status == cudaErrorLaunchFailure ||
                   status == cudaErrorIllegalInstruction;
    return trapped ? LAUNCH_TRAPPED : LAUNCH_FAILED;
}

LaunchEnd user_kernel_try(const UserKernel *kernel, UserArrays *arrays, double patience_ms, Error *error) {
    enum { POLL_US = 200 };
    CUresult launched = launch(kernel, arrays);
    if (launched == CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES || launched == CUDA_ERROR_INVALID_VALUE) {
        fail(error, "the GPU refuses the launch: a block has too many threads for its registers or its "
                    "__launch_bounds__");
        return LAUNCH_REFUSED;
    }
    if (!driver_ok(launched, error))
        return LAUNCH_FAILED;
    double give_up_ms = host_now_ms() + patience_ms;
    cudaError_t status;
    while ((status = cudaStreamQuery(arrays->resources.stream)) == cudaErrorNotReady &&
           host_now_ms() < give_up_ms)
        g_usleep(POLL_US);
    if (status == cudaSuccess)
        return LAUNCH_DONE;
    if (status == cudaErrorNotReady || status == cudaErrorLaunchTimeout) {
        fail(error, "one launch was still running on the GPU after %g s", patience_ms / 1000);
        return LAUNCH_ENDLESS;
    }
    fail(error, "the GPU says: %s", cudaGetErrorString(status));
    return end_of(status);
}

bool user_kernel_time(const UserKernel *kernel, UserArrays *arrays, double *ms, Error *error) {
    return stopwatch_start(&arrays->resources, error) && driver_ok(launch(kernel, arrays), error) &&
           stopwatch_stop(&arrays->resources, ms, error);
}
