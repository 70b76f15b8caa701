// petalscope: reduction block=32
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void sum(const float *in, float *out, int n) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block()); // expect: unsupported
    int i = blockIdx.x * 32 + threadIdx.x;
    float v = i < n ? in[i] : 0;
    for (int s = 16; s > 0; s /= 2) v += warp.shfl_down(v, s);
    if (threadIdx.x == 0) atomicAdd(out, v);
}
