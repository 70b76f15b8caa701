// Lets a rung call NPP's box filter, although NPP is opened only at run time. Many toolkits lack its headers,
// so the few types that the call takes are declared here, with the layout that they have had since CUDA 10.1.
#pragma once

#include "kernels/device/check.cuh"

typedef struct {
    int width, height;
} NppiSize;

typedef struct {
    int x, y;
} NppiPoint;

typedef enum { NPP_BORDER_REPLICATE = 2 } NppiBorderType;

typedef struct {
    cudaStream_t stream;
    int device, multiprocessors, threads_on_a_multiprocessor, threads_in_a_block;
    size_t shared_bytes_of_a_block;
    int major, minor;
    unsigned stream_flags;
    int reserved;
} NppStreamContext;

// Under 0 is an error, and over 0 a warning.
int nppiFilterBoxBorder_8u_C1R_Ctx(const unsigned char *in, int in_pitch, NppiSize in_size,
                                   NppiPoint in_corner, unsigned char *out, int out_pitch, NppiSize out_size,
                                   NppiSize window, NppiPoint middle, NppiBorderType border,
                                   NppStreamContext context);

// A refusal where there is no NPP.
bool npp_context(cudaStream_t stream, NppStreamContext *context, Error *error);

// Whether the last call did.
bool npp_call_worked(Error *error);
