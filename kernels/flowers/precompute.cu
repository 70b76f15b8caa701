// petalscope rung
// place:   60
// label:   precompute
// summary: each pixel is turned grey once
// why:     The filter reads one grey byte, not three colours to convert.
// change:  Converting each pixel once
// shrinks: filter
// counter: global_loads

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// A kernel of its own turns each pixel grey, once. The weights are the same, in 256ths.
__global__ void to_grey(const uint8_t *rgb, int pixels, uint8_t *grey) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels) {
        const uint8_t *p = &rgb[3 * i];
        grey[i] = (77 * p[0] + 150 * p[1] + 29 * p[2] + 128) >> 8;
    }
}

// The filter then reads 25 bytes for each pixel in place of 75, and converts nothing.
__global__ void filter_grey(const uint8_t *grey, int width, int height, uint8_t *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    uint32_t window[5][5];
#pragma unroll
    for (int i = 0; i < 5; i++) {
#pragma unroll
        for (int j = 0; j < 5; j++) {
            int column = min(max(x + i - 2, 0), width - 1);
            int row = min(max(y + j - 2, 0), height - 1);
            window[i][j] = grey[row * width + column];
        }
    }
    out[y * FLOWER_MAX_SIDE + x] = median_of_25(window); // the middle one, if sorted
}

void filter(const GpuRequest *r) {
    Scratch *s = r->buffers.scratch;
    int width = r->shape.width;
    int height = r->shape.height;
    dim3 block(16, 16);
    dim3 grid((width + 15) / 16, (height + 15) / 16);
    int pixels = width * height;
    to_grey<<<(pixels + 255) / 256, 256, 0, r->stream>>>(s->rgb, pixels, s->plane);
    filter_grey<<<grid, block, 0, r->stream>>>(s->plane, width, height, s->work.filtered);
}

void configure(Pipeline *pipeline) {
    pipeline->filter = filter;
}
