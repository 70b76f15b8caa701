// A function with NPP's own name, which passes the call on to the library. One thread measures at a time.
#include "kernels/stencil/problem/npp_library.cuh"

#include "kernels/device/toolkit.cuh"
#include "kernels/stencil/problem/blur.h"

static struct { TOOLKIT_DECLARE(nppiFilterBoxBorder_8u_C1R_Ctx) } api;
static int last_status;

static bool open_library(Error *error) {
    void *library = toolkit_open("nppif", error);
    return library && (TOOLKIT_FIND(library, api, nppiFilterBoxBorder_8u_C1R_Ctx) ||
                       fail(error, "this NPP has no box filter"));
}

const char *npp_why_unavailable(void) {
    static Error why_not;
    static const bool opened = open_library(&why_not);
    return opened ? NULL : why_not.text;
}

static bool describe_gpu(NppStreamContext *context, Error *error) {
    cudaDeviceProp gpu;
    int device;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaGetDeviceProperties(&gpu, device));
    *context = {NULL,
                device,
                gpu.multiProcessorCount,
                gpu.maxThreadsPerMultiProcessor,
                gpu.maxThreadsPerBlock,
                gpu.sharedMemPerBlock,
                gpu.major,
                gpu.minor};
    return true;
}

bool npp_context(cudaStream_t stream, NppStreamContext *context, Error *error) {
    static NppStreamContext of_gpu; // asking is slow, and this runs on the clock
    if (npp_why_unavailable())
        return refuse(error, "%s", npp_why_unavailable());
    if (of_gpu.multiprocessors == 0 && !describe_gpu(&of_gpu, error))
        return false;
    *context = of_gpu;
    context->stream = stream;
    CUDA_TRY(cudaStreamGetFlags(stream, &context->stream_flags));
    return true;
}

int nppiFilterBoxBorder_8u_C1R_Ctx(const unsigned char *in, int in_pitch, NppiSize in_size,
                                   NppiPoint in_corner, unsigned char *out, int out_pitch, NppiSize out_size,
                                   NppiSize window, NppiPoint middle, NppiBorderType border,
                                   NppStreamContext context) {
    last_status = api.nppiFilterBoxBorder_8u_C1R_Ctx(in, in_pitch, in_size, in_corner, out, out_pitch,
                                                     out_size, window, middle, border, context);
    return last_status;
}

bool npp_call_worked(Error *error) {
    return last_status >= 0 || fail(error, "NPP's box filter ended with the status %d", last_status);
}
