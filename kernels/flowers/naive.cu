// petalscope rung
// place:   20
// label:   naive
// summary: allocates for each request, and does it all the plain way
// why:     Thousands of threads share each stage, but the GPU idles while the CPU allocates,
//          copies and launches.
// subject: naive GPU
// counter: instructions achieved_occupancy

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// A GpuRequest is one picture to classify, with a stream of its own.
// Every request gets new buffers. cudaFree waits for all the GPU's work, in every stream.
cudaError_t serve(GpuRequest *r) {
    Buffers b = {};
    nvtxRangePushA("cudaMalloc");
    cudaMalloc(&b.scratch, sizeof(Scratch));
    cudaMalloc(&b.matches, r->photo_count * sizeof(uint32_t) * MAX_FEATURES);
    cudaMalloc(&b.votes, r->photo_count * sizeof(uint32_t));
    cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess)
        status = cudaMemsetAsync(b.votes, 0, r->photo_count * sizeof(uint32_t), r->stream);
    nvtxRangePop();

    if (status == cudaSuccess)
        status = classify(r, b); // queues the upload, the kernels and the copy back
    if (status == cudaSuccess)
        status = await_verdict(r); // waits, and looks again at a picture that is still unknown

    nvtxRangePushA("cudaFree");
    cudaFree(b.scratch);
    cudaFree(b.matches);
    cudaFree(b.votes);
    nvtxRangePop();
    return status;
}

// The picture is in memory from malloc, so this call returns only once it has all been read.
cudaError_t upload(const GpuRequest *r) {
    size_t bytes = (size_t)3 * r->shape.width * r->shape.height;
    uint8_t *on_gpu = r->buffers.scratch->rgb;
    return cudaMemcpyAsync(on_gpu, r->rgb, bytes, cudaMemcpyHostToDevice, r->stream);
}

// The noise filter. A thread takes the median of the 5×5 pixels around its own, as greys.
// A constant with no `f` after it is a double, and so is all the arithmetic that it touches.
__global__ void filter_in_double(const uint8_t *rgb, int width, int height, uint8_t *out) {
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
            double grey = 0.30078125 * p[0] + 0.5859375 * p[1] + 0.11328125 * p[2] + 0.5;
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
    filter_in_double<<<grid, block, 0, r->stream>>>(s->rgb, width, height, s->work.filtered);
}

// Each photo of the database costs a launch, and a copy of four bytes: its votes.
// The host then chooses the photos with the most votes for a closer look.
cudaError_t match(GpuRequest *r) {
    Buffers b = r->buffers;
    for (int i = 0; i < r->photo_count; i++) {
        uint32_t *matches = &b.matches[(size_t)i * MAX_FEATURES];
        match_photos<<<dim3(1, MATCH_BLOCKS), MATCH_THREADS, 0, r->stream>>>(
            r->query, &r->photos[i], matches, &b.votes[i]);
        cudaMemcpyAsync(&r->results->votes[i], &b.votes[i], 4, cudaMemcpyDefault, r->stream);
    }
    cudaError_t status = cudaStreamSynchronize(r->stream);
    if (status != cudaSuccess)
        return status;
    choose_shortlist(r->results->votes, r->photo_count, r->shortlist.photo);
    r->shortlist.chosen = true;
    return cudaGetLastError();
}

// The window draws frame after frame, with a new result or without one.
bool should_redraw(bool) {
    return true;
}

// Each later rung replaces some of these, and keeps the rest.
void configure(Pipeline *pipeline) {
    pipeline->serve = serve;
    pipeline->upload = upload;
    pipeline->filter = filter;
    pipeline->match = match;
    pipeline->should_redraw = should_redraw;
}
