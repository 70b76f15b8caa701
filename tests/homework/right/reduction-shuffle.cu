// petalscope: reduction block=512 tile=2048
#include <cooperative_groups.h>
#include <cublas_v2.h>
namespace cg = cooperative_groups;

constexpr unsigned FULL = 0xffffffffu;
constexpr int warps(int threads) { return threads / 32; }

static __device__ __forceinline__ float warp_sum(float v) {
    for (int mask = warpSize / 2; mask > 0; mask /= 2) v += __shfl_xor_sync(FULL, v, mask);
    return v;
}

__global__ void sum(const float *in, float *out, int n) {
    static __shared__ float sums[warps(512)];
    float v = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) v += in[i];
    v = warp_sum(v);
    if ((threadIdx.x & 31) == 0) sums[threadIdx.x >> 5] = v;
    __syncthreads();
    if (threadIdx.x >= 32) return;
    v = warp_sum(threadIdx.x < warps(512) ? sums[threadIdx.x] : 0.0f);
    if (threadIdx.x == 0) atomicAdd(out, v);
}

int main() { cublasHandle_t handle; cublasCreate(&handle); }
