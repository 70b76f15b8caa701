// The code that writes a picture into a GL buffer is taught in a rung, which hands it over here.
#pragma once

#include <cuda_runtime.h>
#include <stdint.h>

// Maps the buffer, widens the RGB8 pixels in device memory to RGBA8 in it, and unmaps it, all on the stream.
typedef cudaError_t InteropWriter(const uint8_t *rgb, int pixels, cudaGraphicsResource_t buffer,
                                  cudaStream_t stream);

// It is set before main.
inline InteropWriter *interop_writer;
