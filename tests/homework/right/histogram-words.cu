// petalscope: histogram block=128 tile=2048
#include <cstdint>
#define BINS 256

__global__ void count(const uint8_t *in, uint32_t *bins, int n) {
    __shared__ std::uint32_t own[BINS];
    for (int b = threadIdx.x; b < BINS; b += blockDim.x) own[b] = 0;
    __syncthreads();
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = first; i < n / 4; i += gridDim.x * blockDim.x) {
        uchar4 four = reinterpret_cast<const uchar4 *>(in)[i];
        atomicAdd(own + four.x, 1); atomicAdd(own + four.y, 1);
        atomicInc(own + four.z, UINT32_MAX); atomicAdd(own + four.w, 1u);
    }
    if (first < n % 4) atomicAdd(&own[in[n / 4 * 4 + first]], 1);
    __syncthreads();
    for (int b = threadIdx.x; b < BINS; b += blockDim.x)
        if (own[b]) atomicAdd(&bins[b], own[b]);
}
