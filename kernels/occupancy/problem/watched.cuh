// The rung's file once more, with blocks that read the GPU's clock and the number of their multiprocessor.
#pragma once

namespace {
namespace watched {

// This turns the kernel's definition into a declaration and a device function with its body. A launch has
// <<< after the name, so the macro leaves it alone, and it launches the kernel below.
#define scale(...)      \
    scale(__VA_ARGS__); \
    __device__ void body_of_kernel(__VA_ARGS__)
#include RUNG_FILE
#undef scale
DEFINE_CALL

__device__ LaunchNotes *notes;

__device__ uint64_t now_ns() {
    uint64_t ns;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
    return ns;
}

__global__ void scale(const float *in, float *out, size_t n) {
    bool takes_notes = threadIdx.x == 0 && blockIdx.x < MOST_STAMPS;
    if (takes_notes)
        notes->stamps[blockIdx.x].start_ns = now_ns();
    body_of_kernel(in, out, n);
    __syncthreads();
    if (takes_notes) {
        notes->stamps[blockIdx.x].end_ns = now_ns();
        asm volatile("mov.u32 %0, %%smid;" : "=r"(notes->stamps[blockIdx.x].multiprocessor));
    }
    if (takes_notes && blockIdx.x == 0) {
        notes->blocks = gridDim.x;
        notes->threads = blockDim.x;
        asm volatile("mov.u32 %0, %%dynamic_smem_size;" : "=r"(notes->shared_bytes));
    }
}

void call_with_notes(const ScaleBuffers &buffers, const Run *run) {
    if (cudaMemcpyToSymbolAsync(notes, &buffers.notes, sizeof(void *), 0, cudaMemcpyHostToDevice,
                                buffers.resources.stream) ==
        cudaSuccess) // or else the problem finds the error
        call(buffers, run);
}

} // namespace watched
} // namespace
