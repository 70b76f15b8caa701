// petalscope rung
// place:   130
// label:   mapped
// summary: the last kernel writes the verdict straight into the CPU's memory
// why:     A copy of 208 bytes is nearly all start-up cost, and a kernel can write them itself.
// change:  Writing the verdict directly
// shrinks: result
// counter: instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// Pinned memory can be mapped, which gives it an address on the GPU too. Whatever a kernel
// writes there goes over the link at once. That would be slow for data that is used again and
// again, but the verdict is small, and is written once.
cudaError_t place_results(GpuRequest *r) {
    // A lower rung may have made this with cudaMallocHost, which on a 64-bit system maps it
    // too.
    cudaError_t status = cudaSuccess;
    if (!r->pinned_results)
        status = cudaHostAlloc(&r->pinned_results, r->results_bytes, cudaHostAllocMapped);
    if (status != cudaSuccess)
        return status;
    r->results = r->pinned_results;

    // The last kernel, `decide` in problem/gpu/verify.cu, stores the verdict at this address as
    // at any other. No cudaMemcpyAsync follows. The CPU may read it once the stream is done.
    return cudaHostGetDevicePointer(&r->mapped_verdict, &r->results->verdict, 0);
}

void configure(Pipeline *pipeline) {
    pipeline->place_results = place_results;
}
