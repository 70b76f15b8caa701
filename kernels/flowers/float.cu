// petalscope rung
// place:   50
// label:   float
// summary: turns colours to grey in float, not double
// why:     A GPU does more sums a second in float than in double.
// change:  Dropping the doubles
// shrinks: filter
// counter: double_instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The only change is an `f` after each constant, which keeps the arithmetic in float.
// The weights are whole 256ths, so float rounds nothing, and the greys are the same.
__global__ void filter_in_float(const uint8_t *rgb, int width, int height, uint8_t *out) {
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
            const uint8_t *p = &rgb[3 * (row * width + column)];
            float grey = 0.30078125f * p[0] + 0.5859375f * p[1] + 0.11328125f * p[2] + 0.5f;
            window[i][j] = (uint32_t)grey;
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
    filter_in_float<<<grid, block, 0, r->stream>>>(s->rgb, width, height, s->work.filtered);
}

void configure(Pipeline *pipeline) {
    pipeline->filter = filter;
}
