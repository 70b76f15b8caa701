// petalscope rung
// place:   70
// label:   pinned
// summary: asynchronous copies from pinned memory
// why:     The GPU fetches pinned (unmovable) memory by itself, so the CPU need not copy the
//          picture first.
// change:  Copying from pinned memory
// shrinks: upload
// counter: instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The system may move the pages that malloc gives, so the GPU cannot reach them by itself.
// cudaMemcpyAsync then goes through a buffer of the driver's, while the host waits.
// cudaMallocHost gives pinned pages, which stay put. Pinning is slow, so it is done once;
// cudaFreeHost gives them back at the end.
cudaError_t place_results(GpuRequest *r) {
    cudaError_t status = cudaSuccess;
    if (!r->pinned_results)
        status = cudaMallocHost(&r->pinned_results, r->results_bytes);
    r->results = r->pinned_results;
    return status;
}

// The picture, r->rgb, comes from cudaMallocHost too. So cudaMemcpyAsync only queues the
// copy and returns at once, and the GPU fetches the bytes at the full speed of the link.
cudaError_t upload(const GpuRequest *r) {
    size_t bytes = (size_t)3 * r->shape.width * r->shape.height;
    uint8_t *on_gpu = r->buffers.scratch->rgb;
    return cudaMemcpyAsync(on_gpu, r->rgb, bytes, cudaMemcpyHostToDevice, r->stream);
}

void configure(Pipeline *pipeline) {
    pipeline->upload = upload;
    pipeline->place_results = place_results;
    pipeline->pinned_pictures = true; // the sources write them into pinned memory
}
