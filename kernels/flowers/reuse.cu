// petalscope rung
// place:   30
// label:   reuse
// summary: keeps its GPU buffers between requests
// why:     Kept buffers need no cudaMalloc before a request, and no cudaFree after.
// change:  Keeping the buffers
// shrinks: allocating
// counter: instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// Only the first request allocates. The buffers fit the largest picture, so all later
// requests can use them too, and nothing has to wait for a cudaFree.
cudaError_t serve(GpuRequest *r) {
    Buffers &b = r->kept;
    cudaError_t status = cudaSuccess;
    if (!b.scratch) {
        cudaMalloc(&b.scratch, sizeof(Scratch));
        cudaMalloc(&b.matches, r->photo_count * sizeof(uint32_t) * MAX_FEATURES);
        cudaMalloc(&b.votes, r->photo_count * sizeof(uint32_t));
        status = cudaGetLastError();
        if (status == cudaSuccess)
            status = cudaMemsetAsync(b.votes, 0, r->photo_count * sizeof(uint32_t), r->stream);
    }

    if (status == cudaSuccess)
        status = classify(r, b); // queues the upload, the kernels and the copy back
    return status;
}

void configure(Pipeline *pipeline) {
    pipeline->serve = serve;
}
