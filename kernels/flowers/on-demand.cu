// petalscope rung
// place:   40
// label:   on-demand
// summary: the window draws only new results
// why:     A frame holds up requests on the GPU, so none is drawn until the screen changes.
// change:  Drawing only new results
// shrinks: drawing
// without-window: reuse
// interop: show
// counter: instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// OpenGL and CUDA take turns on one GPU: while a frame is drawn, a request's kernels wait.
// So the window sleeps until it has something new to show.
bool should_redraw(bool has_new_result) {
    return has_new_result;
}

__global__ void widen_to_rgba(const uint8_t *rgb, uchar4 *rgba, int pixels);

// A picture goes to the screen without leaving the GPU. `buffer` is an OpenGL buffer, which
// cudaGraphicsGLRegisterBuffer made known to CUDA once. While it is mapped, it is CUDA's.
cudaError_t show(const uint8_t *rgb, int pixels, cudaGraphicsResource_t buffer,
                 cudaStream_t stream) {
    cudaError_t status = cudaGraphicsMapResources(1, &buffer, stream);
    if (status != cudaSuccess)
        return status;
    uchar4 *rgba; // it can move with every map
    size_t bytes;
    status = cudaGraphicsResourceGetMappedPointer((void **)&rgba, &bytes, buffer);
    if (status == cudaSuccess && bytes < pixels * sizeof(uchar4))
        status = cudaErrorInvalidValue;
    if (status == cudaSuccess) {
        widen_to_rgba<<<(pixels + 255) / 256, 256, 0, stream>>>(rgb, rgba, pixels);
        status = cudaGetLastError();
    }
    cudaError_t unmapped = cudaGraphicsUnmapResources(1, &buffer, stream); // OpenGL's again
    return status == cudaSuccess ? unmapped : status;
}

// OpenGL's texture has four bytes a pixel, and the picture has three.
__global__ void widen_to_rgba(const uint8_t *rgb, uchar4 *rgba, int pixels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels)
        rgba[i] = make_uchar4(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 255);
}

// Earlier rungs call `show` for every picture in every frame, new or not.
void configure(Pipeline *pipeline) {
    pipeline->should_redraw = should_redraw;
}
