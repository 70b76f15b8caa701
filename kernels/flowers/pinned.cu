// petalscope rung
// place:   70
// label:   pinned
// summary: asynchronous copies from pinned memory
// why:     The GPU reads pinned memory by itself, with no staging copy. The host no longer
//          waits for each small copy.
// change:  Copying from pinned memory

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// The system may move the pages that malloc gives, so the GPU cannot reach them by itself.
// cudaMemcpyAsync then goes through a buffer of the driver's, while the host waits.
// cudaMallocHost gives pinned pages, which stay put. With those, the same cudaMemcpyAsync
// only queues the copy, and returns at once. Pinning is slow, so it is done once.
cudaError_t place_results(GpuRequest *r) {
    cudaError_t status = cudaSuccess;
    if (!r->pinned_results)
        status = cudaMallocHost(&r->pinned_results, r->results_bytes);
    r->results = r->pinned_results;
    return status;
}

void configure(Pipeline *pipeline) {
    pipeline->place_results = place_results;
    pipeline->pinned_pictures = true; // the sources now write them into pinned memory too
}
